mod brute_force;
mod mistakes;
mod solvers;
mod suites;
