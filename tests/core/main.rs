//! The core's behaviour, through its commands and with the real model. One program, so that tract is linked once.
#![allow(clippy::unwrap_used)]

mod branches;
mod extraction;
mod forgetting;
mod index;
mod model;
mod persistence;
mod privacy;
mod recall;
mod references;
mod search;
mod world;
