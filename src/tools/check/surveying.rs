//! Surveys every room: from the cache where it can, and otherwise on every core.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::barriers::Barriers;
use super::cache::SurveyCache;
use super::solutions::SolutionTest;
use super::solving::Failure;
use super::survey::Survey;
use super::tester::Tester;
use super::{List, Site};
use crate::base::error::{Error, Result};
use crate::base::faults::Faults;
use crate::base::ids::RoomId;
use crate::base::parallel::in_parallel;
use crate::content::Content;
use crate::content::files::ContentFiles;
use crate::content::room::Room;

const MOST_SPOTS: usize = 20_000;
/// Few enough that one room keeps every core busy.
const SPOTS_AT_A_TIME: usize = 16;

/// How `check` may go about it.
#[derive(Clone, Copy, Default)]
pub struct CheckOptions<'a> {
    /// Where surveys are kept between runs.
    pub cache: Option<&'a Path>,
    /// Told, from any thread, how many spots have been played from and how many are to be.
    pub progress: Option<&'a (dyn Fn(usize, usize) + Sync)>,
}

/// In the order of `rooms`, which is that of their ids.
pub fn survey_all<'a>(
    rooms: &'a [Arc<Room>],
    content: &Content,
    files: &ContentFiles,
    options: CheckOptions,
    faults: &mut Faults,
) -> Result<Vec<Survey<'a>>> {
    let mut surveys: Vec<Survey> =
        rooms.iter().map(|room| Survey::unplayed(room, content)).collect();
    check_limits(&surveys, content, files)?;
    let (cache, linked) = (
        options.cache.map(|folder| SurveyCache::in_folder(folder, content)),
        linked_rooms(rooms, content),
    );
    let mut stale = Vec::new();
    for (index, survey) in
        surveys.iter_mut().enumerate().filter(|(_, each)| linked.contains(&each.room.id))
    {
        match cache.as_ref().and_then(|cache| cache.read(survey)) {
            Some(played) => (survey.moves, survey.tried) = played,
            None => stale.push(index),
        }
    }
    let batches = |index: usize| {
        let count = surveys[index].spots.len();
        (0..count)
            .step_by(SPOTS_AT_A_TIME)
            .map(move |first| (index, first..count.min(first + SPOTS_AT_A_TIME)))
    };
    let batches: Vec<(usize, Range<usize>)> = stale.iter().copied().flat_map(batches).collect();
    let (manoeuvres, done) = (super::manoeuvres::all(&content.tuning.jump), AtomicUsize::new(0));
    let all = batches.iter().map(|(_, spots)| spots.len()).sum();
    let played = in_parallel(&batches, |(index, spots)| {
        let played = Tester::new(&surveys[*index], rooms[*index].clone(), &manoeuvres, content)
            .play(spots.clone());
        let done = done.fetch_add(spots.len(), Ordering::SeqCst) + spots.len();
        options.progress.into_iter().for_each(|tell| tell(done, all));
        played
    });
    for ((index, _), (moves, tried)) in batches.iter().zip(played) {
        surveys[*index].moves.extend(moves);
        surveys[*index].tried += tried;
    }
    let solutions =
        stale.iter().flat_map(|room| (0..rooms[*room].solutions.len()).map(|index| (*room, index)));
    let solutions: Vec<(usize, usize)> = solutions.collect();
    let solved = in_parallel(&solutions, |(room, index)| {
        let test = SolutionTest {
            survey: &surveys[*room],
            room: rooms[*room].clone(),
            index: *index,
            content,
        };
        let made = test.on_time();
        let failure = made.is_ok().then(|| test.every_other_way().err()).flatten();
        (made, failure)
    });
    for ((room, index), (made, failure)) in solutions.into_iter().zip(solved) {
        let added = made.map(|(from, made)| surveys[room].moves[from].push(made));
        if let Some(failure) = added.err().or(failure) {
            faults.add(blame_solution(&rooms[room], index, &failure, files));
            stale.retain(|sound| *sound != room);
        }
    }
    if let Some(cache) = cache {
        stale.iter().for_each(|index| cache.write(&surveys[*index]));
    }
    Ok(surveys)
}

fn blame_solution(room: &Room, index: usize, failure: &Failure, files: &ContentFiles) -> Error {
    let Some(number) = failure.step else {
        let cause = format!("this solution fails: {}", failure.cause);
        return Site::Entry(List::Solutions, index).blame(files, &room.id, cause);
    };
    let source = files.room(&room.id).expect("a room that has been read has a file");
    let cause = format!("this solution fails at step {}: {}", number + 1, failure.cause);
    source.blame(&room.solutions[index].steps[number], cause)
}

fn check_limits(surveys: &[Survey], content: &Content, files: &ContentFiles) -> Result<()> {
    let blame =
        |survey: &Survey, cause: String| Err(Site::Row(0).blame(files, &survey.room.id, cause));
    if let Some(survey) =
        surveys.iter().find(|each| each.barriers.0.len() > Barriers::BITS as usize)
    {
        let (gates, most) = (survey.barriers.0.len(), Barriers::BITS);
        return blame(
            survey,
            format!("this room has {gates} gates, and the search stops at {most}"),
        );
    }
    // The built-in rooms do not count, so that a folder is never refused because the game has grown.
    let added = surveys.iter().filter(|each| !content.rooms.is_built_in(&each.room.id));
    let all: usize = added.clone().map(|survey| survey.spots.len()).sum();
    match added.max_by_key(|each| each.spots.len()) {
        Some(largest) if all > MOST_SPOTS => {
            let own = largest.spots.len();
            blame(
                largest,
                format!(
                    "this room's {own} places to stand bring the folder to {all}, and the search stops at {MOST_SPOTS}"
                ),
            )
        }
        _ => Ok(()),
    }
}

/// Those that exits or a refight lead to from the start. The others need no playing.
fn linked_rooms<'a>(rooms: &'a [Arc<Room>], content: &'a Content) -> BTreeSet<&'a RoomId> {
    let (mut linked, mut unfollowed) = (BTreeSet::new(), vec![content.game.start_room.get_ref()]);
    while let Some(id) = unfollowed.pop() {
        if let Some(room) = rooms.iter().find(|room| room.id == *id).filter(|_| linked.insert(id)) {
            let bosses = room.spawns.iter().filter_map(|spawn| spawn.kind.boss.as_ref());
            unfollowed.extend(room.exits.iter().map(|exit| &exit.to_room));
            unfollowed.extend(bosses.map(|boss| boss.hard.room.get_ref()));
        }
    }
    linked
}
