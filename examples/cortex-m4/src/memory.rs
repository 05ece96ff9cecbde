//! The heap, and the most that it and the stack have held.

use core::alloc::{GlobalAlloc, Layout};
use core::mem::MaybeUninit;
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use embedded_alloc::LlffHeap;

const HEAP_LEN: usize = 64 << 10;

struct Watched {
    heap: LlffHeap,
    most: AtomicUsize,
}

#[global_allocator]
static HEAP: Watched = Watched { heap: LlffHeap::empty(), most: AtomicUsize::new(0) };

// SAFETY: both methods only pass their arguments on.
unsafe impl GlobalAlloc for Watched {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promise.
        let memory = unsafe { self.heap.alloc(layout) };
        self.most.fetch_max(self.heap.used(), Relaxed);
        memory
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        // SAFETY: the caller's promise.
        unsafe { self.heap.dealloc(memory, layout) }
    }
}

pub fn start() {
    static mut MEMORY: MaybeUninit<[u8; HEAP_LEN]> = MaybeUninit::uninit();
    // SAFETY: nothing else names this memory, and a second call of `init` panics.
    unsafe { HEAP.heap.init((&raw mut MEMORY).expose_provenance(), HEAP_LEN) }
}

pub fn most_heap() -> usize {
    HEAP.most.load(Relaxed)
}

/// The runtime paints the stack before `main`, and the paint stays where the stack has not reached.
pub fn most_stack() -> usize {
    unsafe extern "C" {
        static _stack_end: u32;
        static _stack_start: u32;
    }
    let mut word = &raw const _stack_end;
    // SAFETY: the words up to the caller's frame, which is not paint, are memory of the stack.
    while unsafe { word.read_volatile() } == cortex_m_rt::STACK_PAINT_VALUE {
        word = word.wrapping_add(1);
    }
    (&raw const _stack_start).addr() - word.addr()
}
