//! What all requests share. No search or scenario outlives its request.

use std::sync::Arc;

use crate::given::Given;
use crate::slots::Slots;
use crate::store::Store;

pub struct State {
    pub store: Store,
    pub slots: Slots,
    pub given: Option<Given>,
}

pub type Shared = axum::extract::State<Arc<State>>;
