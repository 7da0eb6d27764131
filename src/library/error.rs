//! The one error of all long calls.

use crate::engine::OutOfCells;
use crate::game::InputError;
use crate::game::bytes::Bytes;
use crate::simulation::{Control, Halt};

/// Why a call has failed. The message is the command line's, without its advice on flags.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// The sort of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input is wrong, or asks for more than 10^18 cells.
    Input,
    /// The game or the result does not fit the [`Control`]'s memory.
    Memory,
    /// The [`Control`] has stopped the call.
    Stopped,
    /// Anything else, such as a full disk, or a search that has found too few terms.
    Failure,
}

impl Error {
    /// The sort of this error.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(super) fn of(error: impl Into<anyhow::Error>) -> Error {
        let error = error.into();
        let kind = match error.downcast_ref::<Halt>() {
            Some(halt) if halt.lacks_memory() => ErrorKind::Memory,
            Some(Halt::Stopped) => ErrorKind::Stopped,
            Some(Halt::OutOfCells(_) | Halt::TooFar { .. }) => ErrorKind::Input,
            _ if error.is::<InputError>() || error.is::<OutOfCells>() => ErrorKind::Input,
            _ => ErrorKind::Failure,
        };
        Error { kind, message: format!("{error:#}") }
    }
}

impl From<InputError> for Error {
    fn from(error: InputError) -> Error {
        Error::of(error)
    }
}

impl From<OutOfCells> for Error {
    fn from(error: OutOfCells) -> Error {
        Error::of(error)
    }
}

impl Control {
    /// Refuses a result of so many bytes, if that is more than its memory. `what` names the result in the message.
    pub fn check_room(&self, bytes: u64, what: &str) -> Result<(), Error> {
        if bytes > self.budget() { Err(self.lack_of_room(bytes, what)) } else { Ok(()) }
    }

    /// An empty vector with room for a result of so many items.
    pub(super) fn room_for<T>(&self, items: u64, what: &str) -> Result<Vec<T>, Error> {
        let bytes = items.saturating_mul(size_of::<T>() as u64);
        self.check_room(bytes, what)?;
        let mut room = Vec::new();
        let reserved = room.try_reserve_exact(items.try_into().unwrap_or(usize::MAX));
        reserved.map(|()| room).map_err(|_| self.lack_of_room(bytes, what))
    }

    fn lack_of_room(&self, bytes: u64, what: &str) -> Error {
        let limit =
            if bytes > self.budget() { format!("the limit of {}", Bytes(self.budget())) } else { "is free".into() };
        let message = format!("{what} would take {} of memory, which is more than {limit}", Bytes(bytes));
        Error { kind: ErrorKind::Memory, message }
    }
}
