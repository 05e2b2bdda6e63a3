//! The geometry engine's rules, one test for each. Most check registers, which `replay` compares.

mod bus;
mod matrices;
mod polygons;
mod swap;
mod vertices;
