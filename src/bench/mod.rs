mod samples;
pub use samples::Samples;
