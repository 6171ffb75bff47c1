//! How much of each room is near black, by day and off the path.

use std::fmt;

use super::{Camera, stands, usual_session};
use crate::base::error::Result;
use crate::base::source::Source;
use crate::content::Content;
use crate::scene::Scene;

const NEAR_BLACK: f32 = 40.0 / 255.0;
const MIDMORNING: f32 = 0.3;

/// Each room's share, as the mean over its places to stand, from the least to the greatest.
#[derive(Default)]
pub struct Mud(Vec<(f32, String)>);

impl Mud {
    /// One for each camera, over one in `stride` of each room's places.
    pub fn of(content: &Content, stride: usize, cameras: &mut [Camera]) -> Result<Vec<Self>> {
        let mut findings: Vec<_> = cameras.iter().map(|_| Self::default()).collect();
        for room in content.every_room() {
            let places: Vec<_> = stands(&room).collect();
            let places = places.chunks(stride).map(|some| some[some.len() / 2]);
            let (count, mut sums) = (places.len() as f32, vec![0.0; cameras.len()]);
            for at in places {
                let text = format!(
                    "room = '{}'\nat = {at}\ntime = {MIDMORNING}\nghosts = [[[0, -9000], [9, -9000]]]",
                    room.id
                );
                let scene = usual_session(&Source::new("audit", &text), content)?.scene(0.0);
                let scene = Scene { hud: None, menu: None, notice: None, ..scene };
                for (camera, sum) in cameras.iter_mut().zip(&mut sums) {
                    let shot = camera(&scene)?;
                    let dark = shot.play_area().iter().filter(|it| it.mean.luma() < NEAR_BLACK);
                    *sum += dark.count() as f32 / shot.play_area().len() as f32;
                }
            }
            for (finding, sum) in findings.iter_mut().zip(sums).filter(|_| count > 0.0) {
                finding.0.push((sum / count, room.id.to_string()));
            }
        }
        findings.iter_mut().for_each(|mud| mud.0.sort_by(|a, b| a.0.total_cmp(&b.0)));
        Ok(findings)
    }

    /// Of two middle rooms, the darker.
    pub fn median(&self) -> f32 {
        self.0.get(self.0.len() / 2).map_or(0.0, |(share, _)| *share)
    }
}

impl fmt::Display for Mud {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "Near black: {:.0} % of the median room", 100.0 * self.median())?;
        let rooms = self.0.iter().map(|(share, room)| format!("{room} {:.0}", 100.0 * share));
        writeln!(f, "  {}", rooms.collect::<Vec<_>>().join(", "))
    }
}
