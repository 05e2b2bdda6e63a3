//! One pixel's history, as text.

use std::fmt;

use nitrogx::debug::{EdgeFacing, FinalPixel, Fragment, Inspection, LayerPixel, Verdict};
use nitrogx::{DisplayControl, Pixel, PolygonAttributes, WIDTH};

use super::Inspector;
use super::polygons::UNKNOWN_ORIGIN;
use crate::Sample;

pub(super) struct History<'a> {
    pub(super) inspector: &'a Inspector,
    pub(super) inspection: &'a Inspection,
    /// Before scrolling.
    pub(super) pixel: [usize; 2],
}

impl fmt::Display for History<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (fragments, last) =
            (&self.inspection.history, &self.inspection.pixels[self.pixel[1] * WIDTH + self.pixel[0]]);
        let source =
            if self.has(DisplayControl::REAR_BITMAP) { "the rear bitmap" } else { "CLEAR_COLOR and CLEAR_DEPTH" };
        writeln!(out, "rear plane, from {source}")?;
        writeln!(out, "  {}", layer(&fragments.first().map_or(last.top, |first| first.before)))?;
        fragments.iter().try_for_each(|fragment| self.write_fragment(out, fragment))?;
        self.write_final_pass(out, last)
    }
}

impl History<'_> {
    fn has(&self, switch: DisplayControl) -> bool {
        self.inspector.scene.registers.control.contains(switch)
    }

    fn write_fragment(&self, out: &mut fmt::Formatter<'_>, fragment: &Fragment) -> fmt::Result {
        let (inspector, list) = (self.inspector, &self.inspector.scene.polygons);
        let number = list.order.iter().take_while(|&&index| usize::from(index) != fragment.polygon).count();
        writeln!(out, "\n{}", inspector.describe(number, &list.polygons[fragment.polygon]))?;
        match inspector.origin(fragment.polygon) {
            Some(origin) => {
                origin
                    .commands()
                    .iter()
                    .try_for_each(|command| writeln!(out, "    {}", inspector.lines.show(command)))?;
            }
            None => writeln!(out, "    {UNKNOWN_ORIGIN}")?,
        }
        write!(out, "  depth {:#08x}", fragment.depth)?;
        for (name, color) in
            [("vertex colour", fragment.vertex_color), ("texel", fragment.texel), ("shaded", fragment.color)]
        {
            color.map_or(Ok(()), |color| write!(out, ", {name} {}", Sample::from(color)))?;
        }
        writeln!(out, "\n  {}", self.verdict(fragment))
    }

    fn verdict(&self, fragment: &Fragment) -> String {
        let (scene, behind) = (&self.inspector.scene, fragment.before.depth);
        let attributes = scene.polygons.polygons[fragment.polygon].attributes;
        match fragment.verdict {
            Verdict::Wrote { top: true, second: false } => format!("wrote {}", layer(&fragment.after)),
            Verdict::Wrote { top: true, .. } => {
                format!("wrote {}; and the layer under that edge", layer(&fragment.after))
            }
            Verdict::Wrote { .. } => "wrote only the layer under an edge pixel, which antialiasing mixes in".into(),
            Verdict::Masked { top: true, .. } => format!("set the stencil: it lies behind depth {behind:#08x}"),
            Verdict::Masked { second: true, .. } => "set the stencil for the layer under an edge pixel".into(),
            Verdict::Masked { .. } => format!("left the stencil alone: it passes the depth test against {behind:#08x}"),
            Verdict::FailedStencil => "rejected by the stencil test: no shadow mask has set it here".into(),
            Verdict::FailedDepth if attributes.contains(PolygonAttributes::DEPTH_EQUAL) => {
                format!("rejected by the depth-equal test against {behind:#08x}")
            }
            Verdict::FailedDepth => format!("rejected by the depth test against {behind:#08x}"),
            Verdict::FailedAlpha => {
                format!("rejected by the alpha test: alpha must be over {}", scene.registers.alpha_threshold())
            }
            Verdict::SameId => format!("rejected by the ID test: polygon ID {} is already here", attributes.id()),
        }
    }

    fn write_final_pass(&self, out: &mut fmt::Formatter<'_>, last: &FinalPixel) -> fmt::Result {
        writeln!(out, "\nfinal pass\n  top layer:    {}", layer(&last.top))?;
        last.second.map_or(Ok(()), |second| writeln!(out, "  under it:     {}", layer(&second)))?;

        let gives = |what: String, color: Pixel| format!("{what}, giving {}", Sample::from(color));
        let marking = if last.is_marked {
            gives(format!("outlined in EDGE_COLOR[{}]", last.top.opaque_id / 8), last.after_marking)
        } else {
            "no outline here".into()
        };
        let fog = if last.top.fog {
            gives(format!("density {} of 128", last.fog_density), last.after_fog)
        } else {
            "this pixel has no fog flag".into()
        };
        let antialiasing = if last.top.edge.is_some() {
            gives("an edge pixel".into(), last.output)
        } else {
            "not an edge pixel".into()
        };
        for (name, switch, effect) in [
            ("edge marking:", DisplayControl::EDGE_MARKING, marking),
            ("fog:", DisplayControl::FOG, fog),
            ("antialiasing:", DisplayControl::ANTIALIASING, antialiasing),
        ] {
            writeln!(out, "  {name:13} {}", if self.has(switch) { &effect } else { "off" })?;
        }
        writeln!(out, "\nresult {}", Sample::from(last.output))
    }
}

fn layer(pixel: &LayerPixel) -> String {
    let mut parts = vec![format!("{}, depth {:#08x}, id {}", Sample::from(pixel.color), pixel.depth, pixel.opaque_id)];
    parts.extend(pixel.translucent_id.map(|id| format!("translucent id {id}")));
    parts.extend(pixel.fog.then(|| "fog".into()));
    parts.extend(pixel.edge.map(|facing| {
        let side = match facing {
            EdgeFacing::Sideways => "side",
            EdgeFacing::Up => "top",
            EdgeFacing::Down => "bottom",
        };
        format!("{side} edge with coverage {}", pixel.coverage)
    }));
    parts.join(", ")
}
