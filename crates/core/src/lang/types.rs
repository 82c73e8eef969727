//! The types of values. Every expression has one, found before solving.

use std::sync::Arc;

use crate::message::Message;
use crate::msg;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Type {
    /// The members of a collection that is always empty. No value has this type, so it fits wherever a value is needed.
    Unknown,
    Number,
    Condition,
    Word,
    Grid,
    List(Arc<Type>),
    Set(Arc<Type>),
    Bag(Arc<Type>),
    Tuple(Arc<[Type]>),
}

impl Type {
    pub fn list(member: Self) -> Self {
        Self::List(Arc::new(member))
    }

    pub fn set(member: Self) -> Self {
        Self::Set(Arc::new(member))
    }

    pub fn bag(member: Self) -> Self {
        Self::Bag(Arc::new(member))
    }

    /// `(r, c)`.
    pub fn place() -> Self {
        Self::Tuple(Arc::new([Self::Number, Self::Number]))
    }

    /// The type of the values of both types, if they differ only in what is unknown.
    pub fn join(&self, other: &Self) -> Option<Self> {
        Some(match (self, other) {
            _ if self == other => self.clone(),
            (Self::Unknown, known) | (known, Self::Unknown) => known.clone(),
            (Self::List(a), Self::List(b)) => Self::list(a.join(b)?),
            (Self::Set(a), Self::Set(b)) => Self::set(a.join(b)?),
            (Self::Bag(a), Self::Bag(b)) => Self::bag(a.join(b)?),
            (Self::Tuple(a), Self::Tuple(b)) if a.len() == b.len() => {
                Self::Tuple(a.iter().zip(b.iter()).map(|(a, b)| a.join(b)).collect::<Option<_>>()?)
            }
            _ => return None,
        })
    }

    /// What a `for` over such a value gives.
    pub fn member(&self) -> Option<Self> {
        match self {
            Self::Unknown => Some(Self::Unknown),
            Self::Number | Self::Condition => None,
            Self::Word | Self::Grid => Some(Self::Word),
            Self::List(member) | Self::Set(member) | Self::Bag(member) => Some(Self::clone(member)),
            Self::Tuple(members) => members.iter().try_fold(Self::Unknown, |all, member| all.join(member)),
        }
    }

    /// The type of the member at this place of a list, set, bag or tuple.
    pub fn member_at(&self, place: usize) -> &Self {
        match self {
            Self::List(member) | Self::Set(member) | Self::Bag(member) => member,
            Self::Tuple(members) => members.get(place).unwrap_or(&Self::Unknown),
            _ => &Self::Unknown,
        }
    }

    /// The types directly inside this one.
    pub fn inner(&self) -> &[Self] {
        match self {
            Self::List(member) | Self::Set(member) | Self::Bag(member) => std::slice::from_ref(member),
            Self::Tuple(members) => members,
            _ => &[],
        }
    }

    /// How many types it is made of.
    pub fn size(&self) -> usize {
        1 + self.inner().iter().map(Self::size).sum::<usize>()
    }

    pub fn holds_sets(&self) -> bool {
        matches!(self, Self::Set(_)) || self.inner().iter().any(Self::holds_sets)
    }

    /// "a list of numbers".
    pub fn name(&self) -> Message {
        match self.inner() {
            [member] if !matches!(self, Self::Tuple(_)) && *member != Self::Unknown => {
                msg!("type-of-members", collection = self.word("one"), members = member.word("many"))
            }
            _ => self.word("one"),
        }
    }

    fn word(&self, form: &str) -> Message {
        match self {
            Self::Unknown | Self::Number => msg!("type-number", form = form),
            Self::Condition => msg!("type-condition", form = form),
            Self::Word => msg!("type-word", form = form),
            Self::Grid => msg!("type-grid", form = form),
            Self::List(_) => msg!("type-list", form = form),
            Self::Set(_) => msg!("type-set", form = form),
            Self::Bag(_) => msg!("type-bag", form = form),
            Self::Tuple(members) => {
                let names = members.iter().map(Self::name);
                let members = names.reduce(|first, next| msg!("type-next", first = first, next = next));
                msg!("type-tuple", form = form, members = members.unwrap_or_else(|| Self::Unknown.name()))
            }
        }
    }
}
