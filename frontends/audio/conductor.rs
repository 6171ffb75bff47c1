//! Plays the music a bar at a time: when a piece begins, goes round, changes and gives way.

use std::sync::Arc;

use super::notation::{Note, Side};
use super::piece::Piece;
use super::score::{Mix, Score};
use super::synth::{BLOCK, BLOCK_TIME, Chance, Playing, Presence};
use crate::base::named::Named;
use crate::base::units::Seconds;
use crate::scene::sound::{Soundscape, Theme};

/// Past this many notes that are still sounding, a bar is skipped.
const MOST_NOTES: usize = 512;

#[derive(Default)]
pub struct Conductor {
    playing: Option<Performance>,
    fading: Vec<Performance>,
    theme: Option<Theme>,
    /// Seconds until the next piece.
    interval: f32,
    /// Seconds since the player left the places of the piece that is playing.
    away: f32,
    /// The ids of the pieces that have had a turn, the latest last.
    heard: Vec<String>,
}

struct Performance {
    piece: Arc<Piece>,
    /// The movement to go round in. With none, each is played once.
    phase: Option<usize>,
    /// Those of the bar that is next.
    movement: usize,
    bar: usize,
    /// Seconds until that bar.
    wait: f32,
    notes: Vec<Playing>,
    level: f32,
    /// What it loses of its level each second.
    fade: f32,
}

impl Conductor {
    /// The next samples, left and right.
    pub fn block(
        &mut self,
        score: &Score,
        scape: &Soundscape,
        presence: Presence,
        chance: &mut Chance,
    ) -> [[f32; BLOCK]; 2] {
        if self.theme != scape.theme {
            self.change_theme(score, scape);
        }
        if self.theme.is_none() {
            self.wander(score, scape);
        }
        let mut seats = [[0.0; BLOCK]; 3];
        if let Some(playing) = &mut self.playing {
            playing.keep_time(&score.mix);
            playing.add_to(&mut seats, presence, chance);
        }
        self.fading.retain_mut(|fading| {
            fading.keep_time(&score.mix);
            fading.add_to(&mut seats, presence, chance);
            fading.level > 0.0
        });
        let ([left, middle, right], width) = (seats, score.mix.width.0);
        // A seat is as loud as the middle is.
        let (near, far) = ((1.0 + width).sqrt(), (1.0 - width).sqrt());
        [(left, right), (right, left)].map(|(own, other)| {
            std::array::from_fn(|index| middle[index] + own[index] * near + other[index] * far)
        })
    }

    /// A new phase is the same piece, which goes on.
    fn change_theme(&mut self, score: &Score, scape: &Soundscape) {
        self.theme.clone_from(&scape.theme);
        let wanted = self.theme.as_ref().map(|theme| score.music.for_theme(theme, scape));
        let now = self.playing.as_ref().map(|playing| &playing.piece);
        if !now.zip(wanted).is_some_and(|(now, wanted)| Arc::ptr_eq(now, wanted)) {
            self.fade_out(if wanted.is_some() { score.mix.cut_time } else { score.mix.fade_time });
            self.playing = wanted.map(Performance::of);
            self.interval = score.mix.between_pieces.0;
        }
        if let Some((playing, theme)) = self.playing.as_mut().zip(self.theme.as_ref()) {
            playing.phase = Some(phase_of(theme).min(playing.piece.movements.len() - 1));
        }
    }

    fn wander(&mut self, score: &Score, scape: &Soundscape) {
        let Some(playing) = &self.playing else {
            self.interval -= BLOCK_TIME;
            if self.interval <= 0.0 {
                (self.interval, self.away) = (score.mix.between_pieces.0, 0.0);
                self.playing = score.music.next(scape, &self.heard).map(Performance::of);
                if let Some(Performance { piece, .. }) = &self.playing {
                    self.heard.retain(|id| *id != piece.id);
                    self.heard.push(piece.id.clone());
                }
            }
            return;
        };
        let has_left = score.music.has_left(&playing.piece, scape);
        self.away = if has_left { self.away + BLOCK_TIME } else { 0.0 };
        if playing.is_over() {
            self.playing = None;
        } else if self.away > score.mix.linger_time.0 {
            self.fade_out(score.mix.fade_time);
            self.interval = score.mix.fade_time.0;
        }
    }

    fn fade_out(&mut self, time: Seconds) {
        let fading = |playing| Performance { fade: 1.0 / time.0, ..playing };
        self.fading.extend(self.playing.take().map(fading));
    }
}

impl Performance {
    fn of(piece: &Arc<Piece>) -> Self {
        let (piece, notes) = (piece.clone(), Vec::new());
        Self { piece, phase: None, movement: 0, bar: 0, wait: 0.0, notes, level: 1.0, fade: 0.0 }
    }

    fn is_over(&self) -> bool {
        self.movement == self.piece.movements.len() && self.notes.is_empty()
    }

    /// Begins a bar if one is due.
    fn keep_time(&mut self, mix: &Mix) {
        if self.wait < BLOCK_TIME {
            if let Some(phase) = self.phase.filter(|phase| *phase != self.movement) {
                (self.movement, self.bar) = (phase, 0);
                // What is held over the bar line belongs to the old harmony.
                self.notes.iter_mut().for_each(Playing::let_go);
            }
            let Some(movement) = self.piece.movements.get(self.movement) else { return };
            if self.bar == movement.bars.len() {
                if self.phase.is_none() {
                    (self.movement, self.bar) = (self.movement + 1, 0);
                    return self.keep_time(mix);
                }
                self.bar = movement.lead_in;
            }
            let bar = &movement.bars[self.bar];
            if self.notes.len() < MOST_NOTES {
                let doubled = bar.notes.iter().filter_map(|note| in_stride(note, mix));
                let timed = |note: Note| Note { start: note.start + self.wait, ..note };
                let notes = bar.notes.iter().cloned().chain(doubled);
                self.notes.extend(notes.map(timed).map(Playing::new));
            }
            self.bar += 1;
            self.wait += bar.length.max(BLOCK_TIME);
        }
        self.wait -= BLOCK_TIME;
    }

    fn add_to(&mut self, seats: &mut [[f32; BLOCK]; 3], presence: Presence, chance: &mut Chance) {
        self.level = (self.level - self.fade * BLOCK_TIME).max(0.0);
        self.notes.retain_mut(|playing| {
            let (seat, level) = (playing.note.seat, presence.of(playing.note.path));
            playing.add_to(&mut seats[seat.index()], level * self.level, chance);
            !playing.is_over()
        });
    }
}

fn phase_of(theme: &Theme) -> usize {
    match theme {
        Theme::Boss { phase, .. } => *phase,
        Theme::LockedFight | Theme::Credits => 0,
    }
}

/// What Stride adds to a note: its octave, if it is on the path and is more than noise.
fn in_stride(note: &Note, mix: &Mix) -> Option<Note> {
    (note.path == Some(Side::On) && note.voice.partials.is_some()).then(|| Note {
        hertz: 2.0 * note.hertz,
        gain: note.gain * mix.stride_octave.0,
        path: Some(Side::Stride),
        ..note.clone()
    })
}
