//! Counts of labelled links, and how mixed their labels are.

use std::ops::{Add, Sub};

#[derive(Clone, Copy, Default)]
pub struct Tally {
    /// One that a bootstrap draws twice counts once here, and twice in the others.
    pub links: u32,
    pub yes: u32,
    pub weight: u32,
}

impl Add for Tally {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self {
            links: self.links + other.links,
            yes: self.yes + other.yes,
            weight: self.weight + other.weight,
        }
    }
}

impl Sub for Tally {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self {
            links: self.links - other.links,
            yes: self.yes - other.yes,
            weight: self.weight - other.weight,
        }
    }
}

impl Tally {
    pub fn share(self) -> f64 {
        f64::from(self.yes) / f64::from(self.weight)
    }

    // The order of operations matters in both measures, as rounding decides between equal splits.
    pub fn gini(self) -> f64 {
        let (no, yes, all) = self.floats();
        1.0 - (no * no + yes * yes) / (all * all)
    }

    pub fn entropy(self) -> f64 {
        let (no, yes, all) = self.floats();
        let term = |share: f64| {
            if share > 0.0 { share * (share.ln() / std::f64::consts::LN_2) } else { 0.0 }
        };
        -term(no / all) - term(yes / all)
    }

    fn floats(self) -> (f64, f64, f64) {
        ((self.weight - self.yes).into(), self.yes.into(), self.weight.into())
    }
}
