//! Seeded random command streams, for comparing one implementation of the hardware with another.
//!
//! A stream mixes scenes that a game might draw with traffic that none would, so that most frames show plenty of
//! pixels and the corners are still reached. Its reads all expect 0: what matters is what they give. They leave out
//! `RDLINES_COUNT` and `DISP3DCNT`'s underflow bit, which are estimates.

mod bus;
mod polygons;
mod state;

use fastrand::Rng;
use nitrogx::gxd::{Header, Record};
use nitrogx::{Opcode, Primitive};

use crate::Scene;

/// An untimed dump of a few frames.
pub fn stream(seed: u64) -> Vec<u8> {
    Generator::new(seed, Header { timed: false }).run()
}

/// A timed dump of a few frames, with waits of every length between its writes.
pub fn timed_stream(seed: u64) -> Vec<u8> {
    Generator::new(seed, Header { timed: true }).run()
}

struct Generator {
    scene: Scene,
    rng: Rng,
    timed: bool,
    /// The chance in a hundred, for this stream, of a choice that no game would make.
    wildness: u32,
    /// Whether commands go to their ports for now, and not to `GXFIFO`.
    through_ports: bool,
    /// Whether the matrices may give a w of more than 24 bits. A strip's shared vertex loses the rest, so clipping can
    /// take colours out of range, and nothing says what they become. Each strip is then of one colour.
    w_may_overflow: bool,
    /// The last list, to draw again at the same depth.
    last_list: (Primitive, Vec<[i16; 3]>),
    /// Textures to use again, as `TEXIMAGE_PARAM` and `PLTT_BASE`.
    textures: Vec<(u32, u32)>,
}

impl Generator {
    fn new(seed: u64, header: Header) -> Self {
        let mut rng = Rng::with_seed(seed);
        Self {
            scene: Scene::from_power_on(header),
            timed: header.timed,
            wildness: [0, 2, 5, 10, 30][rng.u8(..5) as usize],
            through_ports: false,
            w_may_overflow: false,
            last_list: Default::default(),
            textures: Vec::new(),
            rng,
        }
    }

    fn run(mut self) -> Vec<u8> {
        self.fill_memory();
        for _ in 0..self.rng.u32(3..=6) {
            self.frame();
        }
        self.scene.finish()
    }

    fn frame(&mut self) {
        if self.chance(85) {
            self.render_registers();
        }
        self.viewport();
        self.camera();
        for _ in 0..self.rng.u32(10..90) {
            self.step();
        }
        if self.chance(90) {
            let parameter = self.rng.u32(..);
            self.send(Opcode::SWAP_BUFFERS, &[parameter]);
        }
        self.wait(200_000);
        if self.chance(25) {
            self.queue_behind_swap();
        }
        self.vblank();
        // Without a swap, the same polygons are drawn from other memory and registers.
        while self.chance(15) {
            if self.rng.bool() {
                self.render_registers();
            }
            self.vblank();
        }
    }

    fn step(&mut self) {
        self.through_ports = self.chance(30);
        match self.rng.u32(..100) {
            _ if self.wild() => self.misbehave(),
            0..40 => self.random_list(),
            40..52 => self.sprites(),
            52..60 => self.mesh(),
            60..68 => self.repeat_list(),
            68..76 => self.shadows(),
            76..82 => self.camera(),
            82..88 => self.lights(),
            88..94 => self.matrix_command(),
            94..99 => self.test_command(),
            _ if self.chance(30) => self.fill_ram(),
            _ => self.viewport(),
        }
        self.wait(4000);
        while self.chance(40) {
            self.read();
        }
    }

    fn vblank(&mut self) {
        while self.chance(50) {
            self.change_memory();
        }
        self.scene.vblank();
        self.wait(600);
        self.read();
    }

    /// In a timed stream, lets up to `most` cycles pass.
    fn wait(&mut self, most: u32) {
        if self.timed {
            let cycles = self.rng.u32(..=most);
            self.scene.record(&Record::Run(cycles));
        }
    }

    fn chance(&mut self, percent: u32) -> bool {
        self.rng.u32(..100) < percent
    }

    fn wild(&mut self) -> bool {
        self.chance(self.wildness)
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.u32(..choices.len() as u32) as usize]
    }

    /// A number from `-limit` to `limit`.
    fn signed(&mut self, limit: i32) -> i32 {
        self.rng.i32(-limit..=limit)
    }

    /// Any word, favouring small numbers of either sign and the ends of each range.
    fn word(&mut self) -> u32 {
        match self.rng.u8(..4) {
            0 => self.pick(&[0, 1, 0x1000, 0x7FFF, 0x8000, 0xFFFF, 0x7FFF_FFFF, 0x8000_0000, 0x8000_8000, u32::MAX]),
            1 => self.rng.u32(..),
            _ => (self.rng.i32(..) >> self.rng.u32(..32)) as u32,
        }
    }
}
