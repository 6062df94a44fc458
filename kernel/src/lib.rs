//! The search of collaborative partitioning, as `corefviz/ensemble/search.py` calls it.
//!
//! Numbers cross as arrays of `f64`. Each search has an instance of its own, which Python throws
//! away whole, so nothing here is freed.

mod alignment;
mod cached;
mod candidates;
mod ceilings;
mod entities;
mod explanation;
#[path = "../failure.rs"]
mod failure;
mod fresh;
mod input;
mod matching;
mod overlaps;
mod search;
mod similarity;
mod streak;
mod voting;

use explanation::Explanation;
use input::Input;
use search::Search;

/// Votes to work out before Python gets its turn: some hundredths of a second.
const WORK_AT_ONCE: u64 = 1_000_000;

pub struct Job {
    input: &'static Input,
    search: Search<'static>,
    explanation: Option<Explanation<'static>>,
    output: Vec<f64>,
}

/// Room for the input.
#[unsafe(no_mangle)]
pub extern "C" fn reserve(count: usize) -> *mut f64 {
    vec![0.0; count].leak().as_mut_ptr()
}

/// # Safety
/// The arguments are those of a call to `reserve`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn start(numbers: *const f64, count: usize) -> Box<Job> {
    let numbers = unsafe { std::slice::from_raw_parts(numbers, count) };
    let input = Box::leak(Box::new(Input::read(numbers)));
    Box::new(Job { input, search: Search::new(input), explanation: None, output: vec![] })
}

/// How many sets of alike mentions there are.
#[unsafe(no_mangle)]
pub extern "C" fn kinds(job: &Job) -> usize {
    job.input.alike.len()
}

/// At most this many pairs of them wait for their votes at once.
#[unsafe(no_mangle)]
pub extern "C" fn most_pairs(job: &Job) -> f64 {
    job.input.most_pairs()
}

/// Work for a moment. Returns the share that is done, which is 1 only at the end.
#[unsafe(no_mangle)]
pub extern "C" fn advance(job: &mut Job) -> f64 {
    let Job { input, search, explanation, .. } = job;
    let pause = search.work() + WORK_AT_ONCE;
    while search.advance() {
        if search.work() > pause {
            return search.share();
        }
    }
    if input.explains {
        let explanation = explanation.get_or_insert_with(|| Explanation::new(input, &search.steps));
        let pause = explanation.work() + WORK_AT_ONCE;
        while explanation.advance(&search.steps) {
            if explanation.work() > pause {
                return search.share();
            }
        }
    }
    1.0
}

/// The count of the numbers that follow, and then a row for each step.
///
/// A row begins with the first mentions and the total of each wanted candidate, or -1 for those
/// that there are not. If it explains, it goes on with whether the merge is within a block, when
/// it was scored, and each system's vote.
#[unsafe(no_mangle)]
pub extern "C" fn finish(job: &mut Job) -> *const f64 {
    let Job { input, search, explanation, output } = job;
    output.push(0.0);
    for (number, step) in search.steps.iter().enumerate() {
        for place in 0..input.wanted {
            let listed = step.get(place).map(|c| [c.left as f64, c.right as f64, c.total]);
            output.extend(listed.unwrap_or([-1.0; 3]));
        }
        if let Some(explanation) = explanation {
            output.extend([f64::from(!step[0].across_blocks), explanation.moments[number] as f64]);
            for vote in explanation.votes_on(number) {
                output.extend([vote.value, vote.change]);
                output.extend([vote.links, vote.has_left, vote.has_right].map(f64::from));
            }
        }
    }
    output[0] = (output.len() - 1) as f64;
    output.as_ptr()
}
