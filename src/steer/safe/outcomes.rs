//! What may come of one plan with its cues.

use crate::steer::appearances::Appearances;

/// The possible results of one plan with its cues.
#[derive(Clone, Default)]
pub struct Outcomes {
    pub by_appearances: Vec<(Appearances, f32)>,
    /// The chance that the plan clears the board and no line lands. It is a little more than the
    /// sum of `by_appearances`, which leaves out lines that appear during a slip.
    pub clear_chance: f32,
    /// The mean frames. For the remainder of a plan, only the frames that its cues add.
    pub frames: f32,
}

impl Outcomes {
    pub fn chance_of(&self, appearances: Appearances) -> f32 {
        self.by_appearances.iter().find(|it| it.0 == appearances).map_or(0.0, |it| it.1)
    }

    pub fn likeliest(&self) -> Appearances {
        let likeliest = self.by_appearances.iter().min_by(|one, other| other.1.total_cmp(&one.1));
        likeliest.map(|it| it.0).unwrap_or_default()
    }

    /// Adds a `branch` that has this `chance`. `sure` is the part of that chance in which no slip
    /// changes a new line.
    pub fn add_branch(
        &mut self,
        branch: &Self,
        chance: f32,
        sure: f32,
        joined: impl Fn(Appearances) -> Appearances,
    ) {
        self.clear_chance += chance * branch.clear_chance;
        self.frames += chance * branch.frames;
        for &(appearances, share) in &branch.by_appearances {
            self.add(joined(appearances), sure * share);
        }
    }

    /// Adds plays that clear the board before another line appears.
    pub fn add_clear(&mut self, chance: f32) {
        self.clear_chance += chance;
        self.add(Appearances::default(), chance);
    }

    fn add(&mut self, appearances: Appearances, chance: f32) {
        match self.by_appearances.iter_mut().find(|it| it.0 == appearances) {
            Some((_, known)) => *known += chance,
            None => self.by_appearances.push((appearances, chance)),
        }
    }
}
