//! The table of live objects.
//!
//! A handle looks like a pointer, so that C checks its type and NULL means none. It is really a
//! serial number, so one that is freed or made up is found out without touching memory.

use std::any::{Any, type_name};
use std::collections::btree_map::{BTreeMap, Entry};
use std::mem::MaybeUninit;
use std::ptr;
use std::sync::{Arc, PoisonError, RwLock};

use crate::status::{AcmStatus, Failure, Result, run};

/// Some languages take a lower number for a corrupt pointer.
const FIRST: usize = 0x1_0000;

struct Table {
    objects: BTreeMap<usize, Arc<dyn Any + Send + Sync>>,
    next: usize,
}

static TABLE: RwLock<Table> = RwLock::new(Table { objects: BTreeMap::new(), next: FIRST });

impl Table {
    fn insert(&mut self, object: Arc<dyn Any + Send + Sync>) -> usize {
        // Numbers come round again only after 2^32 handles, and only in a 32-bit process.
        loop {
            let number = self.next;
            self.next = number.checked_add(1).unwrap_or(FIRST);
            if let Entry::Vacant(free) = self.objects.entry(number) {
                free.insert(object);
                return number;
            }
        }
    }
}

pub(crate) fn register<T: Send + Sync + 'static>(object: T) -> *mut T {
    let object = Arc::new(RwLock::new(object));
    let mut table = TABLE.write().unwrap_or_else(PoisonError::into_inner);
    ptr::without_provenance_mut(table.insert(object))
}

/// Runs a call that makes an object. The handle is null if it fails.
pub(crate) fn create<T: Send + Sync + 'static>(
    out: Option<&mut MaybeUninit<*mut T>>,
    make: impl FnOnce() -> Result<T>,
) -> AcmStatus {
    run(|| {
        let out = out.ok_or_else(|| Failure::invalid("the pointer for the new handle is null"))?;
        let out = out.write(ptr::null_mut());
        *out = register(make()?);
        Ok(())
    })
}

/// A call that is under way on another thread keeps the object until it returns.
pub(crate) fn free<T: Send + Sync + 'static>(handle: *mut T) -> AcmStatus {
    run(|| {
        if handle.is_null() {
            return Ok(());
        }
        // Declared first so that it is dropped last, when the table is no longer locked.
        let _object = find(handle)?;
        let mut table = TABLE.write().unwrap_or_else(PoisonError::into_inner);
        table.objects.remove(&handle.addr()).ok_or_else(|| bad_handle::<T>("was freed"))?;
        if table.objects.is_empty() {
            // An emptied map keeps a node, which leak checkers would show.
            table.objects = BTreeMap::new();
        }
        Ok(())
    })
}

/// Readers run side by side. A call that holds several objects takes poses, followers or a referee first, then a
/// navigator, and a world last, so no call can deadlock.
pub(crate) fn read<T: Send + Sync + 'static, R>(
    handle: *const T,
    call: impl FnOnce(&T) -> Result<R>,
) -> Result<R> {
    call(&*find(handle)?.read().map_err(|_| broken::<T>())?)
}

pub(crate) fn write<T: Send + Sync + 'static, R>(
    handle: *mut T,
    call: impl FnOnce(&mut T) -> Result<R>,
) -> Result<R> {
    call(&mut *find(handle)?.write().map_err(|_| broken::<T>())?)
}

pub(crate) fn copy<T: Clone + Send + Sync + 'static>(handle: *const T) -> Result<T> {
    read(handle, |object| Ok(object.clone()))
}

fn find<T: Send + Sync + 'static>(handle: *const T) -> Result<Arc<RwLock<T>>> {
    if handle.is_null() {
        return Err(bad_handle::<T>("is null"));
    }
    let table = TABLE.read().unwrap_or_else(PoisonError::into_inner);
    let object = table.objects.get(&handle.addr()).cloned();
    let object = object.ok_or_else(|| bad_handle::<T>("was freed, or never made"))?;
    object.downcast().map_err(|_| bad_handle::<T>("is that of another type of object"))
}

fn bad_handle<T>(cause: &str) -> Failure {
    Failure::new(AcmStatus::BadHandle, format_args!("the {} handle {cause}", c_name::<T>()))
}

fn broken<T>() -> Failure {
    let message = format_args!("an earlier panic broke this {}: free it", c_name::<T>());
    Failure::new(AcmStatus::Panic, message)
}

fn c_name<T>() -> &'static str {
    type_name::<T>().rsplit("::").next().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use std::ffi::CStr;

    use super::*;
    use crate::acm_last_error;

    #[test]
    fn a_panic_becomes_a_status_and_breaks_only_its_own_object() {
        let (victim, other) = (register(1_u8), register(2_u8));

        let status = run(|| write(victim, |value| panic!("at {value}")));

        assert_eq!(status, AcmStatus::Panic);
        // SAFETY: the message is this thread's, and ends in a zero.
        assert_eq!(unsafe { CStr::from_ptr(acm_last_error()) }, c"a bug in acmotion: at 1");
        assert_eq!(run(|| copy(victim).map(drop)), AcmStatus::Panic);
        assert_eq!(copy(other).unwrap(), 2);
        assert_eq!((free(victim), free(other)), (AcmStatus::Ok, AcmStatus::Ok));
    }

    #[test]
    fn numbers_that_wrap_pass_over_live_handles() {
        let mut table = Table { objects: BTreeMap::new(), next: FIRST };
        table.insert(Arc::new(()));
        table.next = usize::MAX;

        let numbers = [(); 2].map(|()| table.insert(Arc::new(())));

        assert_eq!(numbers, [usize::MAX, FIRST + 1]);
    }
}
