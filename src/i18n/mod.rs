//! Text for people, in English and Korean.
//!
//! Code that finds an error seldom knows who will read it. So it words the text in both languages,
//! and the route or the command picks one at the end, by its [`Lang`]. Fixed text is a [`Text`].
//! Text that has values in it is a [`Message`], which the [`message!`] macro builds.

mod escape;
mod lang;
mod message;

pub use escape::{is_control_or_bidi, printable_path};
pub use lang::{Lang, Text, weighted};
pub(crate) use message::message;
pub use message::{Message, cannot_read, file_too_large};
