//! All the music, and which of it suits a moment.

use std::sync::Arc;

use toml::{Spanned, Table};

use super::notation::{Part, Voices, spell_parts};
use super::piece::{Occasion, Piece, PiecesFile, Places};
use crate::base::error::Result;
use crate::base::units::Fraction;
use crate::content::Content;
use crate::content::files::ContentFiles;
use crate::content::tuning::sections;
use crate::model::period::Period;
use crate::scene::sound::{Soundscape, Theme};

const FOLDER: &str = "music/";
const MOST_PIECES: usize = 200;

sections! {
    MusicFile {
        elsewhere: String, #[serde(default)] music: Vec<Listed>, duel: Vec<Part>, credits: Vec<Part>,
    }
    Listed { periods: Option<Vec<Period>>, #[serde(default)] places: Places, parts: Vec<Part> }
}

#[derive(Clone)]
pub struct Repertoire {
    /// Those of `music/`, with a mod's first.
    pub pieces: Vec<Arc<Piece>>,
    /// The place whose pieces are borrowed by one that has none.
    elsewhere: [String; 1],
    /// The rest are `music.toml`'s, and are played where no piece suits.
    listed: Vec<Arc<Piece>>,
    pub duel: Arc<Piece>,
    pub credits: Arc<Piece>,
}

impl Repertoire {
    pub fn load(files: &ContentFiles, voices: &Voices, offbeat: Fraction) -> Result<Self> {
        let (file, source) = files.merged::<MusicFile>("music.toml")?;
        let unbarred = |id, parts| Ok(Piece::unbarred(id, spell_parts(parts, voices, source)?));
        let listed = file.music.iter().map(|Listed { periods, places, parts }| {
            let (places, periods) = (places.clone(), periods.clone());
            Ok(Arc::new(Piece { places, periods, ..unbarred("music", parts)? }))
        });
        // A mod's `music` is the music of every place, and its `duel` that of every fight.
        let keys = |files: &ContentFiles| files.merged::<Table>("music.toml").map(|(keys, _)| keys);
        let (given, built_in) = (keys(files)?, keys(&ContentFiles::open(None)?)?);
        let is_changed = |key| given.get(key) != built_in.get(key);
        let gives_way = |piece: &Piece| match piece.occasion {
            Occasion::Wandering => is_changed("music"),
            Occasion::LockedFights | Occasion::Bosses(_) => is_changed("duel"),
        };
        let mut pieces = Vec::<Arc<Piece>>::new();
        for (_, source) in files.under(FOLDER) {
            for (id, entry) in source.parse::<PiecesFile>()?.pieces {
                let piece = Piece::arrange(&id, &entry, voices, offbeat, source)?;
                pieces.retain(|earlier| earlier.id != id);
                if pieces.len() == MOST_PIECES {
                    let cause = format!("there are over {MOST_PIECES} pieces, which is the limit");
                    return Err(source.blame(&entry, cause));
                } else if files.is_own(source) {
                    pieces.insert(0, piece.into());
                } else if !gives_way(&piece) {
                    pieces.push(piece.into());
                }
            }
        }
        Ok(Self {
            pieces,
            listed: listed.collect::<Result<_>>()?,
            duel: unbarred("duel", &file.duel)?.into(),
            credits: unbarred("credits", &file.credits)?.into(),
            elsewhere: [file.elsewhere.clone()],
        })
    }

    /// Fails if a mod's piece is for a boss that the game does not have.
    pub fn check_bosses(files: &ContentFiles, content: &Content) -> Result<()> {
        let bosses = content.enemies.values().filter(|kind| kind.is_boss()).map(|kind| &kind.id);
        for (_, source) in files.own_under(FOLDER) {
            let pieces = source.parse::<PiecesFile>()?.pieces.into_values();
            for boss in pieces.map(Spanned::into_inner).flat_map(|entry| entry.bosses) {
                source.known("boss", bosses.clone(), &boss)?;
            }
        }
        Ok(())
    }

    pub fn for_theme(&self, theme: &Theme, scape: &Soundscape) -> &Arc<Piece> {
        let is_for = |piece: &&Arc<Piece>| match (theme, &piece.occasion) {
            (Theme::Boss { id, .. }, Occasion::Bosses(own)) => own.contains(id),
            (Theme::LockedFight, Occasion::LockedFights) => true,
            _ => false,
        };
        let suits = |piece: &&Arc<Piece>| piece.suits(&scape.places, scape.period);
        let own = self.pieces.iter().filter(is_for).filter(suits);
        let own = own.min_by_key(|piece| !names_the_room(piece, scape));
        own.unwrap_or(if *theme == Theme::Credits { &self.credits } else { &self.duel })
    }

    /// Of those that suit the place and the hour, the one that has waited longest. `heard` has ids,
    /// the latest last. Among those never heard, the room's own comes before its region's.
    pub fn next(&self, scape: &Soundscape, heard: &[String]) -> Option<&Arc<Piece>> {
        let turn = |piece: &&Arc<Piece>| {
            (heard.iter().position(|id| *id == piece.id), !names_the_room(piece, scape))
        };
        let next_at = |here: &[String]| {
            self.wandering().filter(|piece| piece.suits(here, scape.period)).min_by_key(turn)
        };
        next_at(&scape.places)
            .or_else(|| self.listed.iter().find(|piece| piece.suits(&scape.places, scape.period)))
            .or_else(|| next_at(&self.elsewhere))
    }

    /// Whether the player has left a piece's places for one with music of its own.
    pub fn has_left(&self, piece: &Piece, scape: &Soundscape) -> bool {
        !piece.places.hold(&scape.places)
            && self.wandering().any(|other| other.suits(&scape.places, scape.period))
    }

    fn wandering(&self) -> impl Iterator<Item = &Arc<Piece>> {
        self.pieces.iter().filter(|piece| matches!(piece.occasion, Occasion::Wandering))
    }
}

fn names_the_room(piece: &Piece, scape: &Soundscape) -> bool {
    scape.places.first().is_some_and(|room| piece.places.name(room))
}
