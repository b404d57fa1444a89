//! The core's behaviour, through its commands and with the real model. One program, so that tract is linked once.
#![allow(clippy::unwrap_used)]

mod branches;
mod changes;
mod extraction;
mod forgetting;
mod index;
mod model;
mod passages;
mod persistence;
mod privacy;
mod quality;
mod recall;
mod references;
mod search;
mod subjects;
mod world;
