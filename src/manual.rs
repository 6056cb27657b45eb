//! The manual.

#[cfg(doctest)]
#[doc = concat!(include_str!("../README.md"), include_str!("../docs/modes.md"), include_str!("../docs/hashes.md"))]
struct DocumentationExamples;
