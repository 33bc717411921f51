//! What must hold for every puzzle in the registry.

mod mistakes;
mod solvers;
mod suites;
