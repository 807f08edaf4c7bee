//! Large zeroed arrays, for which the system can use large pages: the first touch of a small page costs
//! as much as several passes over it.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::Pod;

use super::machine::Ulimits;
use crate::error::{Error, Result};

pub struct Pages<T> {
    #[cfg(target_os = "linux")]
    memory: memmap2::MmapMut,
    #[cfg(not(target_os = "linux"))]
    memory: Vec<T>,
    items: PhantomData<T>,
}

impl<T: Pod> Pages<T> {
    pub fn new(length: usize) -> Result<Self> {
        Self::allocate(length)
            .ok_or_else(|| Error::too_big("stopped: the system has no more memory to give"))
    }

    /// Much longer, if the system allows that and it costs nothing until it is touched.
    pub fn with_room_to_grow(length: usize) -> Result<Self> {
        let is_free = cfg!(target_os = "linux") && Ulimits::get().memory().is_none();
        let mut lengths =
            [16, 3].into_iter().filter(|_| is_free).map(|times| length.saturating_mul(times));
        lengths.find_map(Self::allocate).map_or_else(|| Self::new(length), Ok)
    }

    #[cfg(target_os = "linux")]
    fn allocate(length: usize) -> Option<Self> {
        let memory = memmap2::MmapMut::map_anon(length.checked_mul(size_of::<T>())?).ok()?;
        // A system without large pages refuses, and small ones serve.
        let _ = memory.advise(memmap2::Advice::HugePage);
        Some(Self { memory, items: PhantomData })
    }

    #[cfg(not(target_os = "linux"))]
    fn allocate(length: usize) -> Option<Self> {
        let mut memory = Vec::new();
        memory.try_reserve_exact(length).ok()?;
        memory.resize(length, T::zeroed());
        Some(Self { memory, items: PhantomData })
    }
}

impl<T: Pod> Deref for Pages<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        bytemuck::cast_slice(&self.memory)
    }
}

impl<T: Pod> DerefMut for Pages<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        bytemuck::cast_slice_mut(&mut self.memory)
    }
}
