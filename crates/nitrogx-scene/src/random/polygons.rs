//! Random polygons, in a cube from -1 to 1 that the camera mostly sees.

use nitrogx::bits::from_halves;
use nitrogx::{ONE, Opcode, PolygonAttributes, PolygonMode, Primitive};

use super::Generator;
use crate::style::replace_field;
use crate::vertex::from_tens;
use crate::{Style, Vertex};

/// A pixel's width under identity matrices.
const PIXEL: i32 = ONE / 128;

impl Generator {
    pub(super) fn random_list(&mut self) {
        let style = self.style();
        self.scatter(style);
    }

    /// Draws the last list again, to tie with its depths.
    pub(super) fn repeat_list(&mut self) {
        let (primitive, mut points) = self.last_list.clone();
        let equal = self.pick(&[PolygonAttributes::DEPTH_EQUAL, PolygonAttributes::empty()]);
        let (style, nudge) = (self.style().with(equal), self.pick(&[0, 0, 0, 1, -1]));
        if self.rng.bool() {
            points.reverse();
        }
        self.list(style, primitive, points.iter().map(|&[x, y, z]| [x, y, z.wrapping_add(nudge)]).collect());
    }

    /// Masks and shadows, not always in pairs, so that stencil rows pass to later rows and frames.
    pub(super) fn shadows(&mut self) {
        for _ in 0..self.rng.u8(1..5) {
            let id = self.pick(&[0, 0, 0, 1, 2, 63]);
            let style = self.style().mode(PolygonMode::Shadow).id(id);
            let style = if self.chance(70) { style.alpha(self.rng.u8(1..31)) } else { style };
            let points = self.points(4, 2 * ONE);
            self.list(style, Primitive::Quads, points);
        }
    }

    /// A bumpy sheet of strips, whose polygons share edges.
    pub(super) fn mesh(&mut self) {
        let (style, primitive) = (self.style(), self.pick(&[Primitive::TriangleStrip, Primitive::QuadStrip]));
        let (origin, cell) = (self.points(1, 0)[0], self.pick(&[2, 9, 30, 70]) * PIXEL);
        let columns = self.rng.i32(2..9);
        let mut upper = Vec::new();
        for row in 0..self.rng.i32(2..6) {
            let point = |column: i32| {
                let offset = [(column - columns / 2) * cell, (1 - row) * cell, 0];
                [0, 1, 2].map(|axis| origin[axis].wrapping_add((offset[axis] + self.signed(cell / 3)) as i16))
            };
            let lower: Vec<_> = (0..columns).map(point).collect();
            self.list(style, primitive, upper.iter().zip(&lower).flat_map(|(&a, &b)| [a, b]).collect());
            upper = lower;
        }
    }

    /// Upright rectangles, as a 2D game draws them.
    pub(super) fn sprites(&mut self) {
        self.scene.screen_space();
        let z = self.pick(&[0.0, -0.5, 0.9]);
        for _ in 0..self.rng.u8(1..8) {
            let style = self.style();
            let [left, top] = [self.rng.i32(-30..256), self.rng.i32(-30..192)];
            let [width, height] = [(); 2].map(|()| self.pick(&[0, 1, 8, 16, 17, 32, 64, 100, 256, -16]));
            let (origin, zoom) = (self.pick(&[0.0, 0.0, 5.0, -3.5]), self.pick(&[1.0, 1.0, 1.0, -1.0, 0.5, 2.3]));
            let corner = |[x, y]: [i32; 2]| {
                Vertex::pixel(left + x, top + y, z).texcoord([x, y].map(|texels| origin + zoom * texels as f32))
            };
            let color = if self.rng.bool() { 0x7FFF } else { self.rng.u32(..) };
            self.send(Opcode::COLOR, &[color]);
            self.scene.draw(style, Primitive::Quads, [[0, 0], [0, height], [width, height], [width, 0]].map(corner));
        }
        self.camera();
    }

    /// Enough small polygons to fill, or nearly fill, polygon or vertex RAM.
    pub(super) fn fill_ram(&mut self) {
        let (style, primitive) = (self.style(), Primitive::from_parameter(self.rng.u32(..)));
        self.scene.begin(style, primitive);
        let mut point = [0; 3];
        for _ in 0..self.rng.u32(2000..7000) {
            point = point.map(|value| (value + self.signed(6 * PIXEL)).clamp(-ONE, ONE));
            self.vertex(point.map(|value| value as i16));
        }
    }

    fn scatter(&mut self, style: Style) {
        let primitive = Primitive::from_parameter(self.rng.u32(..));
        let radius = self.pick(&[0, 1, 3, 10, 30, 30, 60, 60, 128, 128, 300, 900]) * PIXEL;
        let count = self.rng.u8(3..13);
        let points = self.points(count, radius);
        self.list(style, primitive, points);
    }

    /// Points about a centre. Some share a coordinate or a place, which makes upright edges, lines and dots.
    fn points(&mut self, count: u8, radius: i32) -> Vec<[i16; 3]> {
        let centre = [ONE, ONE, ONE * 3 / 4].map(|limit| self.signed(limit));
        let radii = [radius, radius, self.pick(&[0, radius / 8, radius / 2, radius])];
        let (mut last, sharing) = (centre, self.pick(&[0, 0, 20, 50]));
        let point = |_| {
            last =
                [0, 1, 2].map(|at| if self.chance(sharing) { last[at] } else { centre[at] + self.signed(radii[at]) });
            last.map(|value| value as i16)
        };
        (0..count).map(point).collect()
    }

    fn list(&mut self, style: Style, primitive: Primitive, points: Vec<[i16; 3]>) {
        // Without a new list, these vertices continue the last one, even across a swap.
        if self.w_may_overflow || !self.wild() {
            self.scene.begin(style, primitive);
        }
        let is_flat = self.chance(25) || (self.w_may_overflow && primitive.is_strip());
        let shading = self.pick(&[Opcode::COLOR, Opcode::COLOR, Opcode::NORMAL]);
        let texels = self.pick(&[0, 100, 500, 3000, 0x7FFF]);
        for (index, &point) in points.iter().enumerate() {
            let texcoord = from_halves([(); 2].map(|()| self.signed(texels) as i16));
            self.send(Opcode::TEXCOORD, &[texcoord]);
            if index == 0 || !is_flat {
                let parameter = self.rng.u32(..);
                self.send(shading, &[parameter]);
            }
            if self.wild() && self.chance(10) {
                self.interrupt_list(primitive);
            }
            self.vertex(point);
        }
        self.last_list = (primitive, points);
    }

    /// Changes state between two vertices.
    fn interrupt_list(&mut self, primitive: Primitive) {
        match self.rng.u8(..4) {
            0 => self.matrix_command(),
            1 => self.viewport(),
            _ if primitive.is_strip() => {
                let opcodes = [Opcode::TEXIMAGE_PARAM, Opcode::POLYGON_ATTR, Opcode::END_VTXS, Opcode::SWAP_BUFFERS];
                let opcode = self.pick(&opcodes);
                self.send_any_parameters(opcode);
            }
            _ => {
                self.w_may_overflow = true;
                self.any_command();
            }
        }
    }

    fn vertex(&mut self, [x, y, z]: [i16; 3]) {
        match self.rng.u8(..40) {
            0 => self.send(Opcode::VTX_10, &[from_tens([x, y, z].map(|value| i32::from(value) >> 6))]),
            1 => self.send(Opcode::VTX_XY, &[from_halves([x, y])]),
            2 => self.send(Opcode::VTX_XZ, &[from_halves([x, z])]),
            3 => self.send(Opcode::VTX_YZ, &[from_halves([y, z])]),
            4 => self.send_any_parameters(Opcode::VTX_DIFF),
            _ => self.send(Opcode::VTX_16, &[from_halves([x, y]), from_halves([z, 0])]),
        }
    }

    fn style(&mut self) -> Style {
        let mut style = Style { attributes: PolygonAttributes(self.rng.u32(..)), ..Style::SOLID };
        if !self.wild() {
            let alphas = [31, 31, 31, 31, 31, 0, self.rng.u8(1..31), self.rng.u8(1..31)];
            let modes = [PolygonMode::Modulate, PolygonMode::Modulate, PolygonMode::Decal, PolygonMode::Toon];
            style = style.alpha(self.pick(&alphas)).mode(self.pick(&modes)).id(self.pick(&[0, 1, 2, 9, 40, 63]));
            style = style.without(PolygonAttributes::DEPTH_EQUAL);
            if self.chance(80) {
                style = style.with(PolygonAttributes::FRONT | PolygonAttributes::BACK);
            }
        }
        if self.chance(65) {
            (style.texture.parameters.0, style.texture.palette_base) = self.texture();
        }
        style
    }

    /// A texture that was used before, perhaps with other wrapping or colours, or a new one.
    fn texture(&mut self) -> (u32, u32) {
        if let Some(&(parameters, palette)) = self.textures.get(self.rng.u8(..16) as usize).filter(|_| self.rng.bool())
        {
            let other_palette = u32::from(self.chance(20));
            return (replace_field(parameters, 16, 4, self.rng.u32(..16)), palette ^ other_palette);
        }
        let mut parameters = self.rng.u32(..);
        if self.chance(70) {
            parameters = replace_field(parameters, 20, 3, self.rng.u32(..4));
            parameters = replace_field(parameters, 23, 3, self.rng.u32(..4));
        }
        if self.chance(20) {
            // Just before the end of a slot, so that the texture runs into the next one or wraps.
            parameters = replace_field(parameters, 0, 14, 0x3FFF - self.rng.u32(..8));
        }
        let palette = if self.chance(10) { 0x1FFF } else { self.rng.u32(..0x4000) };
        self.textures.push((parameters, palette));
        (parameters, palette)
    }
}
