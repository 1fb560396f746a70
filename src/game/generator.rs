//! The random number generator: the game's only source of luck.

/// The one-byte generator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Generator(pub u8);

impl Generator {
    /// The byte at power-on.
    pub const POWER_ON: Self = Self(0xC3);
    /// The byte that the attract demo plays from.
    pub const DEMO: Self = Self(0xFB);
    /// A step multiplies by this, then adds [`Self::INCREMENT`].
    pub const MULTIPLIER: u8 = 5;
    /// What a step adds.
    pub const INCREMENT: u8 = 17;

    /// The byte after `count` frames in the setup menu, which takes one step on each.
    pub fn after_menu(count: u8) -> Self {
        static BY_COUNT: [Generator; 256] = {
            let (mut table, mut count) = ([Generator::POWER_ON; 256], 1);
            while count < table.len() {
                table[count] = table[count - 1];
                table[count].step();
                count += 1;
            }
            table
        };
        BY_COUNT[usize::from(count)]
    }

    /// Advances one step, and returns the new byte.
    pub const fn step(&mut self) -> u8 {
        self.0 = self.0.wrapping_mul(Self::MULTIPLIER).wrapping_add(Self::INCREMENT);
        self.0
    }
}
