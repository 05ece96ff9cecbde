//! CPU detection and the vector interface of quadrica.
