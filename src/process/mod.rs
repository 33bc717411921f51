//! What the gridjudge process gets from outside: the values of its flags, and signals to stop.
//!
//! The server, the commands and the tester all need these, so they belong to none of the three.

pub mod signals;
pub mod units;
