//! Text for people, in English and Korean.
//!
//! Code that finds an error seldom knows who will read it. So it words the text in both languages,
//! and the route or the command picks one at the end, by its [`Lang`]. Fixed text is a [`Text`].
//! Text that has values in it is a [`Message`], which the [`message!`] macro builds.

mod escape;
mod files;
mod lang;
mod message;

pub use escape::{is_control_or_bidi, printable, printable_path};
pub use files::{cannot_read, cannot_write, file_too_large};
pub use lang::{Lang, Text};
pub use message::Message;
pub(crate) use message::message;
