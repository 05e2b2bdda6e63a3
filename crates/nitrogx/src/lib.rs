//! The Nintendo DS's 3D hardware.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

pub mod gxd;

pub use nitrogx_types::{
    Command, DisplayControl, HEIGHT, MatrixMode, ONE, Opcode, Pixel, Polygon, PolygonAttributes, PolygonFlags,
    PolygonList, PolygonMode, Primitive, RenderRegisters, Rgb5, TexcoordSource, TextureFormat, TextureParameters,
    VectorLevel, Vertex, WIDTH, Wrap, bits, register,
};
