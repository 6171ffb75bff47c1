//! The parts that a behaviour is composed of.

use toml::Spanned;

use crate::base::ids::EnemyId;
use crate::base::named::named_enum;
use crate::base::units::{Count, Tiles};
use crate::content::tuning::sections;

named_enum! {
    /// A way of moving.
    pub enum Gait as "gait" {
        Walk = "walk",
        Fly = "fly",
        /// It walks underground, and comes up to attack.
        Burrow = "burrow",
        /// Only a blow moves it.
        Still = "still",
    }
}

named_enum! {
    /// What it does until it notices the player.
    pub enum Idle as "way to idle" { Patrol = "patrol", Watch = "watch", Wait = "wait" }
}

named_enum! {
    /// Where it goes between attacks.
    pub enum Tactic as "tactic" {
        Hold = "hold",
        Chase = "chase",
        /// It chases, and backs off from a player who comes close.
        KeepDistance = "keep-distance",
        Hover = "hover",
        /// It hovers through its own attacks too.
        Follow = "follow",
        /// It hovers at one height, however high the player climbs.
        Soar = "soar",
    }
}

named_enum! {
    /// The blows that do a kind no harm.
    pub enum Defence as "defence" {
        Front = "front",
        /// All but those from above.
        Sides = "sides",
        /// It sends Bolt back.
        Mirror = "mirror",
        /// All but Bolt, until a Bolt has lit it.
        Dark = "dark",
        /// Every blow.
        All = "all",
    }
}

named_enum! {
    /// What the fairy's light does to a kind.
    pub enum LightSense as "way to take light" {
        /// It goes to the scout or to a burning wick, and forgets the player.
        Follows = "follows",
        /// It is stone while she is with the player in Light, or near it.
        Shuns = "shuns",
    }
}

named_enum! {
    pub enum Stimulus as "thing to react to" {
        /// The player has come near enough to swing.
        Approached = "approached",
        Hit = "hit",
        /// A later phase has begun.
        Entered = "entered",
        Slain = "slain",
    }
}

named_enum! {
    pub enum Response as "reaction" {
        Dodge = "dodge",
        /// It skips the rest of its pause.
        Retaliate = "retaliate",
        Summon = "summon",
    }
}

named_enum! {
    /// A rule of a boss's own, which has a file in `sim/bosses`.
    pub enum MechanicKind as "mechanic" { Perches = "perches" }
}

#[derive(Clone, Debug)]
pub struct Behaviour {
    pub gait: Gait,
    pub idle: Idle,
    pub tactic: Tactic,
    pub reactions: Vec<Reaction>,
    pub mechanic: Option<MechanicKind>,
}

sections! {
    BehaviourEntry {
        gait: Option<Gait>, idle: Option<Idle>, tactic: Option<Tactic>,
        reactions: Option<Vec<Reaction>>, mechanic: Option<MechanicKind>,
    }
    Reaction {
        when: Stimulus, #[serde(rename = "do")] response: Spanned<Response>,
        summons: Option<Spanned<EnemyId>>, count: Option<Count<1, 16>>, spread: Option<Tiles>,
        most: Option<Count<1, 16>>,
    }
}

/// Others that an attack or a reaction brings in.
pub struct Summons {
    pub kind: EnemyId,
    /// How far each stands to one side of the summoner, in px.
    pub offsets: Vec<f32>,
    /// How many of the summoner's there may be at once.
    pub most: usize,
}

impl Behaviour {
    /// What every part is until something says otherwise.
    pub(super) const PLAIN: Self = Self {
        gait: Gait::Walk,
        idle: Idle::Wait,
        tactic: Tactic::Hold,
        reactions: Vec::new(),
        mechanic: None,
    };

    pub fn flies(&self) -> bool {
        self.gait == Gait::Fly
    }

    pub(super) fn with(&self, entry: &BehaviourEntry) -> Self {
        Self {
            gait: entry.gait.unwrap_or(self.gait),
            idle: entry.idle.unwrap_or(self.idle),
            tactic: entry.tactic.unwrap_or(self.tactic),
            reactions: entry.reactions.as_ref().unwrap_or(&self.reactions).clone(),
            mechanic: entry.mechanic.or(self.mechanic),
        }
    }
}

impl Reaction {
    pub fn summons(&self) -> Option<Summons> {
        let kind = self.summons.as_ref().filter(|_| *self.response.get_ref() == Response::Summon);
        kind.map(|kind| Summons::of(kind, self.count, self.spread, self.most))
    }
}

impl Summons {
    pub(super) fn of(
        kind: &Spanned<EnemyId>,
        count: Option<Count<1, 16>>,
        spread: Option<Tiles>,
        most: Option<Count<1, 16>>,
    ) -> Self {
        let offsets: Vec<f32> = offsets(count, spread).collect();
        let most = most.map_or(offsets.len(), |most| most.0 as usize);
        Self { kind: kind.get_ref().clone(), offsets, most }
    }
}

/// How far each of a row of things lies to one side of its middle, in px.
pub(super) fn offsets(
    count: Option<Count<1, 16>>,
    spread: Option<Tiles>,
) -> impl Iterator<Item = f32> {
    let (count, spread) = (count.map_or(1, |count| count.0), spread.map_or(0.0, Tiles::px));
    (0..count).map(move |index| (index as f32 - (count - 1) as f32 / 2.0) * spread)
}
