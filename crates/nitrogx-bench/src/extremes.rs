//! The worst frames that a guest can send.

use nitrogx::bits::from_halves;
use nitrogx::gxd::{Header, Record, Writer};
use nitrogx::{DisplayControl, Opcode, PolygonAttributes, PolygonList, Primitive, Space, Width, register};

use crate::Workload;

const ONE: i16 = 0x1000;
const POLYGONS: u32 = PolygonList::MAX_POLYGONS as u32;
const BOTH_SIDES: u32 = PolygonAttributes::FRONT.0 | PolygonAttributes::BACK.0;
const REPEATING: u32 = 3 << 16;

fn attributes(alpha: u32, id: u32) -> u32 {
    BOTH_SIDES | (alpha << 16) | ((id % 64) << 24)
}

/// A repeating square texture of `8 << size` texels a side.
fn texture(format: u32, size: u32, address: u32) -> u32 {
    ((address / 8) % 0x1_0000) | REPEATING | (size << 20) | (size << 23) | (format << 26)
}

struct Builder {
    dump: Writer,
    noise: u32,
}

impl Builder {
    fn new(control: DisplayControl) -> Self {
        let mut builder = Self { dump: Writer::new(Header::default()), noise: 1 };
        builder.dump.write(
            Width::Halfword,
            register::DISP3DCNT,
            (control | DisplayControl::TEXTURING | DisplayControl::BLENDING).0.into(),
        );
        builder.send(Opcode::VIEWPORT, 0xBFFF_0000);
        builder.send(Opcode::COLOR, 0x7FFF);
        builder.fill_memory();
        builder
    }

    fn send(&mut self, opcode: Opcode, parameter: u32) {
        self.dump.command(opcode, &[parameter]);
    }

    fn fill_memory(&mut self) {
        for (space, size) in [(Space::Texture, Space::Texture.size()), (Space::Palette, 96 << 10)] {
            let mut next = || {
                self.noise = self.noise.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
                (self.noise >> 24) as u8
            };
            let bytes: Vec<u8> = (0..size).map(|_| next()).collect();
            self.dump.record(&Record::Memory { space, offset: 0, bytes: &bytes });
        }
    }

    fn begin(&mut self, attributes: u32, primitive: Primitive) {
        self.send(Opcode::POLYGON_ATTR, attributes);
        self.send(Opcode::BEGIN_VTXS, primitive as u32);
    }

    fn vertex(&mut self, [x, y, z]: [i16; 3], texcoord: [i16; 2]) {
        self.send(Opcode::TEXCOORD, from_halves(texcoord));
        self.dump.command(Opcode::VTX_16, &[from_halves([x, y]), from_halves([z, 0])]);
    }

    /// A rectangle of the screen, as `[left, top, right, bottom]`, that shows `texels` of its texture each way.
    fn rectangle(&mut self, [left, top, right, bottom]: [i16; 4], z: i16, texels: i16) {
        for (x, y, s, t) in [(left, top, 0, 0), (left, bottom, 0, 1), (right, bottom, 1, 1), (right, top, 1, 0)] {
            self.vertex([x, y, z], [s * texels * 16, t * texels * 16]);
        }
    }

    /// Cell `index` of a grid with `side` cells each way.
    fn cell(index: u32, side: u32) -> [i16; 4] {
        let place = |cell: u32| (2 * ONE as u32 * cell / side) as i16 - ONE;
        [place(index % side), -place(index / side), place(index % side + 1), -place(index / side + 1)]
    }

    fn end_frame(&mut self) {
        // Translucent polygons keep their order.
        self.send(Opcode::SWAP_BUFFERS, 1);
        self.dump.record(&Record::Vblank);
    }

    fn frames(mut self, name: &str, count: usize, mut frame: impl FnMut(&mut Self)) -> Workload {
        for _ in 0..count {
            frame(&mut self);
            self.end_frame();
        }
        Workload::new(name, &self.dump.finish())
    }
}

/// 2048 quads in one strip that folds back and forth over the screen, each `step` deeper than the last.
fn full_screens(name: &str, control: DisplayControl, alpha: u32, step: i16) -> Workload {
    Builder::new(control).frames(name, 1, |builder| {
        builder.send(Opcode::TEXIMAGE_PARAM, texture(4, 4, 0));
        builder.begin(attributes(alpha, 0), Primitive::QuadStrip);
        for fold in 0..=POLYGONS as i16 {
            let x = if fold % 2 == 0 { -ONE } else { ONE };
            for y in [ONE, -ONE] {
                builder.vertex([x, y, (fold - 1024) * step], [x, y]);
            }
        }
    })
}

/// 2048 small triangles, each with a texture of 1024 x 1024 that no other has.
fn large_textures() -> Workload {
    Builder::new(DisplayControl::empty()).frames("large textures", 4, |builder| {
        builder.begin(attributes(31, 0), Primitive::Triangles);
        for index in 0..POLYGONS {
            builder.send(Opcode::TEXIMAGE_PARAM, texture(1 + index % 7, 7, 248 * index));
            builder.send(Opcode::PLTT_BASE, index);
            let [left, top, right, bottom] = Builder::cell(index, 46);
            for (x, y) in [(left, top), (left, bottom), (right, bottom)] {
                builder.vertex([x, y, 0], [(x - left) * 90, (top - y) * 90]);
            }
        }
    })
}

/// All of memory changes every frame, and the frame's textures cover all of it.
fn rewritten_memory() -> Workload {
    Builder::new(DisplayControl::empty()).frames("rewritten memory", 8, |builder| {
        builder.fill_memory();
        builder.begin(attributes(31, 0), Primitive::Quads);
        for index in 0..144 {
            builder.send(Opcode::TEXIMAGE_PARAM, texture(1 + index % 7, 3, 4096 * index));
            builder.send(Opcode::PLTT_BASE, 32 * index);
            builder.rectangle(Builder::cell(index, 12), 0, 64);
        }
    })
}

/// Every row starts and ends with a mask, so each uses the stencil that an earlier row left.
fn inherited_stencil() -> Workload {
    const SHADOW_MODE: u32 = 3 << 4;
    Builder::new(DisplayControl::ANTIALIASING).frames("inherited stencil", 2, |builder| {
        builder.dump.write(Width::Halfword, register::CLEAR_DEPTH, 0x4000);
        for index in 0..=512 {
            let is_mask = index % 2 == 0;
            let left = (index / 2 % 32) as i16 * (ONE / 16) - ONE;
            builder.begin(attributes(15, if is_mask { 0 } else { 1 + index % 63 }) | SHADOW_MODE, Primitive::Quads);
            builder.rectangle([left, ONE, left + ONE / 16, -ONE], if is_mask { ONE / 2 } else { -ONE / 2 }, 0);
        }
    })
}

/// Quads that cross all six planes, in a viewport so small that clipping is most of the work.
fn six_planes() -> Workload {
    Builder::new(DisplayControl::empty()).frames("six planes", 4, |builder| {
        builder.send(Opcode::VIEWPORT, 0x0707_0000);
        builder.begin(attributes(31, 0) | PolygonAttributes::CLIP_FAR.0, Primitive::Quads);
        for index in 0..POLYGONS as i16 {
            let far = ONE * 3 / 2 + index;
            for (shade, [x, y, z]) in (0..).zip([[-far, 0, -far], [0, -far, -far], [far, 0, far], [0, far, far]]) {
                builder.send(Opcode::COLOR, 0x1357 * shade);
                builder.vertex([x, y, z], [x, y]);
            }
        }
    })
}

/// The worst frames that a guest can send.
pub fn extremes() -> Vec<Workload> {
    let effects = DisplayControl::ANTIALIASING | DisplayControl::EDGE_MARKING;
    vec![
        full_screens("full screens, nearest last", effects, 31, -3),
        full_screens("full screens, nearest first", DisplayControl::empty(), 31, 3),
        full_screens("full screens, translucent", effects, 15, -3),
        large_textures(),
        rewritten_memory(),
        inherited_stencil(),
        six_planes(),
    ]
}
