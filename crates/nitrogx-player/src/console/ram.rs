//! Memory that is cheap to copy, so that rewind can keep every frame.

use std::rc::Rc;

/// Pages that copies share until one of them writes. Addresses wrap.
#[derive(Clone)]
pub(super) struct Ram {
    pages: Vec<Rc<[u8]>>,
    page_bits: u32,
}

impl Ram {
    /// Both sizes are powers of two.
    pub(super) fn new(size: usize, page_size: usize) -> Self {
        let zeros: Rc<[u8]> = vec![0; page_size].into();
        Self { pages: vec![zeros; size / page_size], page_bits: page_size.ilog2() }
    }

    /// The bytes from `address` to the end of its page.
    pub(super) fn at(&self, address: u32) -> &[u8] {
        let (page, offset) = self.locate(address);
        &self.pages[page][offset..]
    }

    /// The same, for writing.
    pub(super) fn at_mut(&mut self, address: u32) -> &mut [u8] {
        let (page, offset) = self.locate(address);
        &mut Rc::make_mut(&mut self.pages[page])[offset..]
    }

    fn locate(&self, address: u32) -> (usize, usize) {
        let address = address as usize;
        ((address >> self.page_bits) & (self.pages.len() - 1), address & ((1 << self.page_bits) - 1))
    }
}
