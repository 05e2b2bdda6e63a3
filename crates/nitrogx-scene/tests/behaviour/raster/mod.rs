//! The rendering engine's rules, one test for each.

mod depth;
mod edges;
mod final_pass;
mod shading;
mod shadows;
mod texels;
