//! How the generator's bytes become cookies.

use super::odds::{GuardRule, Repeat};
use super::{Board, Cookie, Generator, Stage};

/// Each stage draws from a short list of kinds. `DRAWS[list length][generator]` is the generator
/// after a draw, and the index of the kind that was drawn. A draw steps once for each listed kind
/// after the first, and counts the steps that yield 128 or more.
static DRAWS: [[(Generator, u8); 256]; Cookie::DEALT_KINDS + 1] = {
    let (mut draws, mut index) = ([[(Generator(0), 0); 256]; Cookie::DEALT_KINDS + 1], 0);
    while index < 256 * draws.len() {
        let (listed, byte) = (index / 256, index % 256);
        let (mut generator, mut place, mut steps) = (Generator(byte as u8), 0, 1);
        while steps < listed {
            place += (generator.step() >= 128) as u8;
            steps += 1;
        }
        draws[listed][byte] = (generator, place);
        index += 1;
    }
    draws
};

/// The generator, with the list of kinds that it draws from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Dealer {
    pub generator: Generator,
    pub previous_pick: Cookie,
    /// Entries past `listed` hold hearts, so that equal dealers compare equal.
    pub kinds: [Cookie; Cookie::DEALT_KINDS],
    listed: u8,
}

impl Dealer {
    pub fn new(generator: Generator, previous_pick: Cookie) -> Self {
        Self { generator, previous_pick, kinds: [Cookie::Heart; Cookie::DEALT_KINDS], listed: 0 }
    }

    /// A dealer in mid-stage. The `listed` kinds must all differ, or a draw may never end.
    pub fn with_list(mut self, listed: &[Cookie]) -> Self {
        self.kinds[..listed.len()].copy_from_slice(listed);
        Self { listed: listed.len() as u8, ..self }
    }

    pub fn list(&self) -> &[Cookie] {
        &self.kinds[..self.listed.into()]
    }

    fn pick_kind_for_list(&mut self) -> Cookie {
        loop {
            let kind = Cookie::ALL[usize::from(self.generator.step()) % Cookie::DEALT_KINDS];
            if kind != self.previous_pick {
                self.previous_pick = kind;
                return kind;
            }
        }
    }

    pub fn grow_list(&mut self, kinds: usize) {
        while self.list().len() < kinds {
            let kind = self.pick_kind_for_list();
            if !self.list().contains(&kind) {
                self.kinds[usize::from(self.listed)] = kind;
                self.listed += 1;
            }
        }
    }

    pub fn draw(&mut self) -> Cookie {
        let (generator, place) = DRAWS[usize::from(self.listed)][usize::from(self.generator.0)];
        self.generator = generator;
        self.kinds[usize::from(place)]
    }

    #[inline]
    fn draw_other_than(&mut self, banned: &[Option<Cookie>]) -> Cookie {
        loop {
            let cookie = self.draw();
            if banned.iter().all(|&it| it != Some(cookie)) {
                return cookie;
            }
        }
    }

    /// Starts a new list and deals `stage`'s board from it.
    pub fn fill(&mut self, stage: Stage) -> Board {
        let layout = stage.layout();
        self.listed = 0;
        self.grow_list(layout.kinds);
        let shell_byte = usize::from(self.generator.step());

        let mut latest_in_column = [None; Board::MAX_SIDE];
        let mut board = Board::from_fn(layout.width, layout.height, |x, _| {
            let left = x.checked_sub(1).and_then(|left| latest_in_column[left]);
            let cookie = self.draw_other_than(&[left, latest_in_column[x]]);
            latest_in_column[x] = Some(cookie);
            cookie
        });
        if stage.round().is_expert() {
            let cells = layout.width * layout.height;
            let cell = cells - 1 - shell_byte % cells;
            board.set(cell % layout.width, cell / layout.width, Cookie::Shell);
        }
        board
    }

    /// A draw that may be repeated if it equals `guard`, with the stage's odds.
    pub fn guarded_draw(&mut self, guard_rule: GuardRule, guard: Option<Cookie>) -> Cookie {
        let cookie = self.draw();
        if Some(cookie) != guard {
            return cookie;
        }
        match guard_rule.decide(self.generator.step()) {
            Repeat::Keep => cookie,
            Repeat::DrawOnceMore => self.draw(),
            Repeat::DrawUntilItDiffers => self.draw_other_than(&[guard]),
        }
    }

    /// Guarded draws, until one differs from `neighbour`.
    pub fn guarded_draw_beside(
        &mut self,
        guard_rule: GuardRule,
        guard: Cookie,
        neighbour: Option<Cookie>,
    ) -> Cookie {
        loop {
            let cookie = self.guarded_draw(guard_rule, Some(guard));
            if Some(cookie) != neighbour {
                return cookie;
            }
        }
    }
}

#[cfg(test)]
mod tests;
