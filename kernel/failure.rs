//! Why a kernel stopped. A panic and a failed allocation are the same trap to the runtime.

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::Write;

/// As `corefviz/compiled.py` reads it.
#[repr(C)]
pub struct Failure {
    /// The size of an allocation that failed.
    lacking: usize,
    /// A panic's, followed by zeros.
    message: [u8; 252],
}

/// An instance has one thread.
static mut FAILURE: Failure = Failure { lacking: 0, message: [0; 252] };

/// Comes before any other call. Returns where a failure will be described.
#[unsafe(no_mangle)]
pub extern "C" fn watch() -> *const Failure {
    std::panic::set_hook(Box::new(|panic| {
        let mut message = [0; 252];
        // One that is too long is cut.
        let _ = write!(&mut message[..], "{panic}");
        // A vector asks for no memory that half of the addresses could not hold.
        let is_too_large = panic.payload_as_str() == Some("capacity overflow");
        unsafe {
            FAILURE = Failure { lacking: if is_too_large { usize::MAX } else { 0 }, message }
        };
    }));
    &raw const FAILURE
}

struct Watched;

#[global_allocator]
static ALLOCATOR: Watched = Watched;

fn noted(place: *mut u8, size: usize) -> *mut u8 {
    if place.is_null() {
        unsafe { FAILURE.lacking = size };
    }
    place
}

unsafe impl GlobalAlloc for Watched {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        noted(unsafe { System.alloc(layout) }, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        noted(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    unsafe fn realloc(&self, place: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        noted(unsafe { System.realloc(place, layout, size) }, size)
    }

    unsafe fn dealloc(&self, place: *mut u8, layout: Layout) {
        unsafe { System.dealloc(place, layout) }
    }
}
