//! The methods' names, in text and in JSON.

use crate::message::Message;

/// What a result says that it was found by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MethodName {
    SpragueGrundy,
    MisereSum,
    ReducedForms,
    CanonicalForms,
    BoardSearch,
    Sieve,
    DenseTable,
    RayTable,
    Automaton,
    Pairing,
    Matching,
    PairingSearch,
    Search,
    HashedTable,
    Mex,
    AlphaBeta,
    Components,
    Recursion,
    Token,
    Checkpoint,
    CheckedProof,
}

impl MethodName {
    fn key(self) -> &'static str {
        match self {
            Self::SpragueGrundy => "method-sprague-grundy",
            Self::MisereSum => "method-misere-sum",
            Self::ReducedForms => "method-reduced-forms",
            Self::CanonicalForms => "method-canonical-forms",
            Self::BoardSearch => "method-board-search",
            Self::Sieve => "method-sieve",
            Self::DenseTable => "method-dense-table",
            Self::RayTable => "method-ray-table",
            Self::Automaton => "method-automaton",
            Self::Pairing => "method-pairing",
            Self::Matching => "method-matching",
            Self::PairingSearch => "method-pairing-search",
            Self::Search => "method-search",
            Self::HashedTable => "method-hashed-table",
            Self::AlphaBeta => "method-alpha-beta",
            Self::Recursion => "method-recursion",
            Self::Token => "method-token",
            Self::Mex => "method-mex",
            Self::Components => "method-components",
            Self::Checkpoint => "method-checkpoint",
            Self::CheckedProof => "method-checked-proof",
        }
    }

    pub fn message(self) -> Message {
        Message::new(self.key())
    }

    pub fn in_json(self) -> &'static str {
        self.key().trim_start_matches("method-")
    }
}
