//! A host with a renderer of its own, which takes the polygons and never starts a frame. This one writes SVG.

mod console;

use nitrogx::{Gpu, HEIGHT, PolygonFlags, PolygonList, Vertex, WIDTH};

fn point(vertex: &Vertex) -> String {
    let [x, y] = vertex.position.map(|fine| f32::from(fine) / f32::from(1_u16 << Vertex::SUBPIXEL_BITS));
    format!("{x},{y}")
}

/// The polygons are already clipped, culled and sorted.
fn draw(list: &PolygonList) {
    println!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" fill="none" stroke="black">"#);
    for polygon in list.sorted().filter(|polygon| !polygon.flags.contains(PolygonFlags::HIDDEN)) {
        let points: Vec<_> = list.vertices_of(polygon).iter().map(point).collect();
        println!(r#"<polygon points="{}"/>"#, points.join(" "));
    }
    println!("</svg>");
}

fn main() {
    let mut gpu = Gpu::default();
    gpu.write_fifo(&console::display_list(1));
    gpu.vblank();
    draw(gpu.polygons());
}
