//! Ceilings on continuous totals that last for many steps, so that most pairs need no new votes.
//!
//! B³'s F1 is concave, so a system's vote is at most its drift plus four terms of the pair's, each
//! times a slope. The terms stay as they are while the two entities keep their duals, and the
//! slopes move slowly.

use crate::input::NONE;
use crate::overlaps::Overlap;
use crate::similarity::Similarities;
use crate::voting::NO_CHANGE;

/// The share by which a slope may move before every ceiling is worked out again.
const LEEWAY: f64 = 0.02;

#[derive(Default)]
pub struct Ceilings {
    /// The part of every total that does not depend on the pair, with room for rounding.
    pub drift: f64,
    /// By kind, the earliest step whose ceilings still hold.
    pub valid_from: Vec<usize>,
    /// By system.
    slopes: Vec<[f64; 4]>,
    /// By kind and system.
    duals: Vec<f64>,
    living: Vec<usize>,
}

impl Ceilings {
    /// Comes before each step.
    pub fn update(&mut self, similarities: &Similarities) {
        let entities = &similarities.entities;
        let (now, systems) = (entities.merges(), entities.input.systems());
        let weights = entities.input.weights.iter().enumerate();
        self.drift = weights.map(|(k, w)| w * (similarities.drift(k) + NO_CHANGE)).sum();

        let slopes: Vec<_> = (0..systems).map(|system| similarities.slopes(system)).collect();
        let mut both = slopes.as_flattened().iter().zip(self.slopes.as_flattened());
        let has_moved = now == 0 || both.any(|(new, old)| (new - old).abs() > LEEWAY * old);
        if has_moved {
            self.slopes = slopes;
        }

        self.living.extend(self.valid_from.len()..entities.kinds.len());
        self.valid_from.resize(entities.kinds.len(), now);
        self.duals.resize(entities.kinds.len() * systems, 0.0);
        self.living.retain(|&kind| {
            let entity = entities.kinds[kind].in_play[0];
            let mut is_changed = has_moved || entity == NONE;
            if let Some(alignment) = similarities.alignment.as_ref().filter(|_| entity != NONE) {
                for (system, old) in self.duals[kind * systems..][..systems].iter_mut().enumerate()
                {
                    let new = alignment.dual(entity, system);
                    is_changed |= std::mem::replace(old, new) != new;
                }
            }
            if is_changed {
                self.valid_from[kind] = now;
            }
            entity != NONE
        });
    }

    /// Without the drift.
    pub fn of(
        &self,
        similarities: &Similarities,
        pair: (usize, usize),
        overlaps: &[Overlap],
    ) -> f64 {
        let mut ceiling = 0.0;
        for (system, overlap) in overlaps.iter().enumerate() {
            let weight = similarities.entities.input.weights[system];
            for (term, slope) in
                similarities.terms(pair, system, overlap).iter().zip(self.slopes[system])
            {
                ceiling += weight * slope * (term + LEEWAY * term.abs());
            }
        }
        ceiling
    }
}
