//! Drives the real server, started as production starts it, over HTTP.

mod access;
mod cases;
mod catalog;
mod errors;
mod guards;
mod judge;
mod korean;
mod operations;
mod pages;
mod server;
mod solve;
mod test;
mod text_trace;
