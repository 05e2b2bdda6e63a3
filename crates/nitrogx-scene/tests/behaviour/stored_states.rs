//! A save state of every released version loads, whole. The files are never written again.

use nitrogx::{DisplayControl, Gpu, Opcode, Pixel, Space, Stall, gxd, register};

use crate::support::host::timed;

/// A timed console that shows a textured triangle, and has been stopped at the worst moment: a second triangle has two
/// of its vertices, a matrix has half of its parameters, and the CPU is stalled.
fn busy_console() -> Gpu {
    let (mut gpu, mut memory) = (Gpu::new(timed()), gxd::Memory::default());
    memory.get_mut(Space::Texture)[..128].copy_from_slice(&[0xE0, 0x83].repeat(64));
    gpu.write16(register::DISP3DCNT, DisplayControl::TEXTURING.bits());
    let triangle = [(Opcode::VTX_XY, 0xF800_F800), (Opcode::VTX_XY, 0xF800_0800), (Opcode::VTX_XY, 0x0800_0000)];
    let start = [
        (Opcode::VIEWPORT, 0xBFFF_0000),
        (Opcode::POLYGON_ATTR, 0x001F_00C0),
        (Opcode::TEXIMAGE_PARAM, 0x1C00_0000),
        (Opcode::COLOR, 0x7FFF),
        (Opcode::BEGIN_VTXS, 0),
    ];
    send(&mut gpu, &[&start[..], &triangle, &[(Opcode::SWAP_BUFFERS, 0)]].concat());
    gpu.run_until(1000);
    gpu.vblank();
    gpu.start_frame(&memory.as_texture_memory());
    send(&mut gpu, &[(Opcode::TEXIMAGE_PARAM, 0), (Opcode::COLOR, 0x7C00), triangle[0], triangle[1]]);
    gpu.run_until(2000);
    send(&mut gpu, &[(Opcode::MTX_IDENTITY, 0); 270]);
    send(&mut gpu, &[(Opcode::MTX_TRANS, 0), (Opcode::MTX_TRANS, 0x400)]);
    gpu
}

fn send(gpu: &mut Gpu, commands: &[(Opcode, u32)]) {
    for &(opcode, parameter) in commands {
        gpu.write32(opcode.port(), parameter);
    }
}

#[test]
fn a_version_1_state_carries_on_where_it_stopped() {
    let (mut loaded, mut original) = (Gpu::new(timed()), busy_console());
    loaded.load_state(include_bytes!("stored_states/version-1.gxs")).unwrap();
    assert_eq!(loaded.read32(register::GXSTAT), original.read32(register::GXSTAT));
    for gpu in [&mut loaded, &mut original] {
        assert_eq!((gpu.now(), gpu.row(96)[128]), (2000, Pixel::new(0, 63, 0, 31)));
        assert!(matches!(gpu.stall(), Some(Stall::Until(_))));
        send(gpu, &[(Opcode::MTX_TRANS, 0), (Opcode::VTX_XY, 0x0800_0000), (Opcode::SWAP_BUFFERS, 0)]);
        gpu.run_until(20_000);
        gpu.vblank();
        gpu.start_frame(&nitrogx::TextureMemory::default());
        // Only the translated apex reaches this high.
        assert_eq!(gpu.row(40)[128], Pixel::new(0, 0, 63, 31));
    }
    assert!(loaded.picture() == original.picture());
}
