//! The polygon list, as text.

use std::fmt;

use nitrogx::debug::{Fate, Texture};
use nitrogx::{DisplayControl, Polygon, PolygonAttributes, PolygonFlags, PolygonMode, Vertex};

use super::Inspector;
use super::origins::Origin;
use super::pictures::texture_file_name;

pub(super) const UNKNOWN_ORIGIN: &str =
    "commands unknown: they precede a saved state, or the frame has over two million";

impl Inspector {
    /// The polygon with this index in RAM.
    pub(super) fn origin(&self, index: usize) -> Option<&Origin> {
        self.bank.as_ref()?.stored[index].as_ref()
    }

    /// The first line of a polygon's entry.
    pub(super) fn describe(&self, number: usize, polygon: &Polygon) -> String {
        let (attributes, control) = (polygon.attributes, self.scene.registers.control);
        let mode = match attributes.mode() {
            PolygonMode::Modulate => "modulate",
            PolygonMode::Decal => "decal",
            PolygonMode::Toon if control.contains(DisplayControl::HIGHLIGHT) => "highlight",
            PolygonMode::Toon => "toon",
            PolygonMode::Shadow if attributes.id() == 0 => "shadow mask",
            PolygonMode::Shadow => "shadow",
        };
        let mut parts = vec![format!("polygon {number}: id {}, {mode}, alpha {}", attributes.id(), attributes.alpha())];
        let traits = [
            (attributes.alpha() == 0, "wireframe"),
            (polygon.flags.contains(PolygonFlags::TRANSLUCENT), "translucent"),
            (!polygon.flags.contains(PolygonFlags::FRONT), "back-facing"),
            (attributes.contains(PolygonAttributes::DEPTH_EQUAL), "depth-equal"),
            (attributes.contains(PolygonAttributes::FOG), "fog"),
            (polygon.flags.contains(PolygonFlags::HIDDEN), "never drawn (a vertex has w = 0 or lies below row 192)"),
        ];
        parts.extend(traits.into_iter().filter(|(applies, _)| *applies).map(|(_, name)| name.into()));
        parts.extend(Texture::of(polygon).map(|texture| {
            if control.contains(DisplayControl::TEXTURING) {
                format!("texture {}", texture_file_name(texture))
            } else {
                "a texture that DISP3DCNT turns off".into()
            }
        }));
        parts.join(", ")
    }
}

pub(super) struct List<'a>(pub(super) &'a Inspector);

impl fmt::Display for List<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (inspector, list) = (self.0, &self.0.scene.polygons);
        for number in inspector.drawn.clone() {
            let index = usize::from(list.order[number]);
            let polygon = &list.polygons[index];
            writeln!(out, "\n{}", inspector.describe(number, polygon))?;
            match inspector.origin(index) {
                Some(origin) => writeln!(out, "  completed at {}", inspector.lines.show(&origin.last_vertex))?,
                None => writeln!(out, "  {UNKNOWN_ORIGIN}")?,
            }
            list.vertices_of(polygon).iter().try_for_each(|vertex| write_vertex(out, vertex))?;
        }

        let Some(bank) = inspector.bank.as_ref().filter(|bank| !bank.dropped.is_empty()) else { return Ok(()) };
        writeln!(out, "\ndropped: {}", bank.dropped.len() as u64 + bank.dropped_unlisted)?;
        for origin in &bank.dropped {
            writeln!(out, "  {}; completed at {}", reason(origin.fate), inspector.lines.show(&origin.last_vertex))?;
        }
        if bank.dropped_unlisted > 0 {
            writeln!(out, "  and {} more", bank.dropped_unlisted)?;
        }
        Ok(())
    }
}

fn write_vertex(out: &mut fmt::Formatter<'_>, vertex: &Vertex) -> fmt::Result {
    let [red, green, blue] = vertex.color.channels();
    let [s, t] = vertex.texcoord.map(|sixteenths| f32::from(sixteenths) / 16.0);
    let (x, y, z, w) = (vertex.x(), vertex.y(), vertex.z, vertex.w);
    writeln!(out, "  vertex {x},{y} z={z:#06x} w={w:#x} r={red} g={green} b={blue} s={s} t={t}")
}

fn reason(fate: Fate) -> &'static str {
    match fate {
        Fate::Stored(_) => "stored",
        Fate::Culled => "culled: POLYGON_ATTR hides the side that it shows",
        Fate::BeyondFarPlane => "crosses the far plane, and POLYGON_ATTR does not clip there",
        Fate::Outside => "outside the view volume",
        Fate::NoRoom => "polygon or vertex RAM is full",
        Fate::FarDot => "one dot, beyond DISP_1DOT_DEPTH",
    }
}
