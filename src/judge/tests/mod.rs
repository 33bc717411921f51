mod diff;
mod shrink;
