//! The two generators that the trees draw from.

const WORDS: usize = 624;
pub const MOST_SEEDS: u32 = i32::MAX as u32;

/// The Mersenne Twister, as numpy's `RandomState` seeds and reads it.
pub struct Twister {
    words: [u32; WORDS],
    place: usize,
}

impl Twister {
    pub fn new(seed: u32) -> Self {
        let mut words = [seed; WORDS];
        for place in 1..WORDS {
            let last = words[place - 1];
            words[place] =
                (last ^ (last >> 30)).wrapping_mul(1_812_433_253).wrapping_add(place as u32);
        }
        Self { words, place: 0 }
    }

    /// The bound is 2 or more.
    pub fn below(&mut self, bound: u32) -> u32 {
        let mask = u32::MAX >> (bound - 1).leading_zeros();
        loop {
            let drawn = self.draw() & mask;
            if drawn < bound {
                return drawn;
            }
        }
    }

    fn draw(&mut self) -> u32 {
        let (words, place) = (&mut self.words, self.place);
        self.place = (place + 1) % WORDS;
        let joined = (words[place] & 0x8000_0000) | (words[self.place] & 0x7fff_ffff);
        let mut word = words[(place + 397) % WORDS] ^ (joined >> 1) ^ ((joined & 1) * 0x9908_b0df);
        words[place] = word;
        word ^= word >> 11;
        word ^= (word << 7) & 0x9d2c_5680;
        word ^= (word << 15) & 0xefc6_0000;
        word ^ (word >> 18)
    }
}

/// It orders the features at each node.
pub struct Xorshift(u32);

impl Xorshift {
    pub fn new(seed: u32) -> Self {
        Self(Twister::new(seed).below(MOST_SEEDS).max(1))
    }

    pub fn between(&mut self, low: usize, high: usize) -> usize {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 17;
        self.0 ^= self.0 << 5;
        low + (self.0 & MOST_SEEDS) as usize % (high - low)
    }
}
