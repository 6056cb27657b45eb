//! Each block cipher in each mode, with its type erased, so that the checks are compiled once.

use crate::common::algorithms::{Entry, Listed, each_block_cipher};
use crate::common::known_answers::Mode;
use widecipher::cipher::*;
use widecipher::modes::*;
use widecipher::{Error, KernelSelect};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Direction {
    Encrypt,
    Decrypt,
}

/// Which constructor makes an instance.
#[derive(Clone, Copy, Debug)]
pub enum Choice {
    Default,
    ConstantTime,
    VariableTime,
    Pinned(&'static str),
}

/// The ways through the modes that borrow a cipher.
#[derive(Clone, Copy, Debug)]
pub enum Route {
    Ecb,
    Cbc,
    CfbBlocks,
    CfbBuffered,
    /// It takes only one piece.
    CfbMessage,
    Ctr {
        bits: usize,
        is_big_endian: bool,
    },
}

/// Takes the next piece of a message.
pub type Running<'a> = Box<dyn FnMut(InOutBuf<'_, '_, u8>) + 'a>;

pub trait Cipher {
    fn start<'a>(&'a self, route: Route, direction: Direction, iv: &'a [u8]) -> Running<'a>;
}

/// XTS, LRW or ESSIV.
pub trait DiskMode {
    /// For LRW, `first` counts blocks and `sector_size` means nothing.
    fn process(&self, direction: Direction, data: &mut [u8], sector_size: usize, first: u128) -> Result<(), Error>;
    fn is_constant_time(&self) -> bool;
}

pub type Make<T> = fn(key: &[u8], Choice) -> Result<Box<T>, Error>;

/// The constructors of one cipher type, and of the modes that take it.
pub struct Constructors {
    pub entry: Entry,
    pub cipher: Make<dyn Cipher>,
    pub disk_modes: Vec<(Mode, Make<dyn DiskMode>)>,
    /// The cipher that encrypts ESSIV's IVs.
    pub iv_cipher: Option<Make<dyn Cipher>>,
}

pub trait Erased {
    fn constructors() -> Constructors;
}

fn select<T: KernelSelect>(key: &[u8], choice: Choice, new: fn(&[u8]) -> Result<T, Error>) -> Result<Box<T>, Error> {
    match choice {
        Choice::Default => new(key),
        Choice::ConstantTime => T::new_constant_time(key),
        Choice::VariableTime => T::new_variable_time(key),
        Choice::Pinned(name) => T::with_kernel(key, name),
    }
    .map(Box::new)
}

fn make_cipher<C: Cipher + KeyInit + KernelSelect + 'static>(
    key: &[u8],
    choice: Choice,
) -> Result<Box<dyn Cipher>, Error> {
    Ok(select::<C>(key, choice, |key| Ok(C::new_from_slice(key).unwrap()))?)
}

macro_rules! running {
    ($Mode:ty, $cipher:ident, $iv:ident, |$mode:ident, $piece:ident| $call:expr) => {{
        let mut $mode = <$Mode>::inner_iv_init($cipher, $iv.try_into().unwrap());
        Box::new(move |$piece| $call)
    }};
}

macro_rules! implement_cipher {
    ($Cipher:ty, [$($Ctr:ident: $bits:literal $is_big_endian:literal),+]) => {
        impl Cipher for $Cipher {
            fn start<'a>(&'a self, route: Route, direction: Direction, iv: &'a [u8]) -> Running<'a> {
                use Direction::*;
                match (route, direction) {
                    (Route::Ecb, Encrypt) => Box::new(|piece| self.encrypt_blocks_inout(piece.into_chunks().0)),
                    (Route::Ecb, Decrypt) => Box::new(|piece| self.decrypt_blocks_inout(piece.into_chunks().0)),
                    (Route::Cbc, Encrypt) => {
                        running!(cbc::Encryptor<_>, self, iv, |m, piece| m.encrypt_blocks_inout(piece.into_chunks().0))
                    }
                    (Route::Cbc, Decrypt) => {
                        running!(cbc::Decryptor<_>, self, iv, |m, piece| m.decrypt_blocks_inout(piece.into_chunks().0))
                    }
                    (Route::CfbBlocks, Encrypt) => {
                        running!(cfb::Encryptor<_>, self, iv, |m, piece| m.encrypt_blocks_inout(piece.into_chunks().0))
                    }
                    (Route::CfbBlocks, Decrypt) => {
                        running!(cfb::Decryptor<_>, self, iv, |m, piece| m.decrypt_blocks_inout(piece.into_chunks().0))
                    }
                    (Route::CfbBuffered, Encrypt) => {
                        running!(cfb::BufEncryptor<_>, self, iv, |m, piece| m.encrypt(piece.into_out_with_copied_in()))
                    }
                    (Route::CfbBuffered, Decrypt) => {
                        running!(cfb::BufDecryptor<_>, self, iv, |m, piece| m.decrypt(piece.into_out_with_copied_in()))
                    }
                    (Route::CfbMessage, Encrypt) => Box::new(move |message| {
                        let mode = cfb::Encryptor::inner_iv_init(self, iv.try_into().unwrap());
                        let input = message.get_in().to_vec();
                        mode.encrypt_b2b(&input, message.into_out()).unwrap()
                    }),
                    (Route::CfbMessage, Decrypt) => Box::new(move |message| {
                        let mode = cfb::Decryptor::inner_iv_init(self, iv.try_into().unwrap());
                        mode.decrypt(message.into_out_with_copied_in())
                    }),
                    $((Route::Ctr { bits: $bits, is_big_endian: $is_big_endian }, _) => {
                        running!($Ctr<_>, self, iv, |m, piece| m.apply_keystream_inout(piece))
                    })+
                    (Route::Ctr { .. }, _) => panic!("this cipher has no {route:?}"),
                }
            }
        }
    };
}

/// Implements `DiskMode` for a mode over a cipher, and gives their entry in `disk_modes`.
macro_rules! disk_mode {
    (Xts, $Cipher:ty) => {
        disk_mode!(Mode::Xts, Xts<$Cipher>, encrypt_area, decrypt_area, size)
    };
    (Lrw, $Cipher:ty) => {
        disk_mode!(Mode::Lrw, Lrw<$Cipher>, encrypt, decrypt)
    };
    (Essiv<$IvCipher:ty>, $Cipher:ty) => {
        disk_mode!(Mode::Essiv, CbcEssiv<$Cipher>, encrypt_area, decrypt_area, size)
    };
    ($mode:expr, $Type:ty, $encrypt:ident, $decrypt:ident $(, $size:ident)?) => {{
        struct Instance(Box<$Type>);

        impl DiskMode for Instance {
            fn process(&self, direction: Direction, data: &mut [u8], _size: usize, first: u128) -> Result<(), Error> {
                $(let $size = _size;)?
                match direction {
                    Direction::Encrypt => self.0.$encrypt(data, $($size,)? first),
                    Direction::Decrypt => self.0.$decrypt(data, $($size,)? first),
                }
            }

            fn is_constant_time(&self) -> bool {
                self.0.is_constant_time()
            }
        }

        ($mode, |key, choice| Ok(Box::new(Instance(select(key, choice, <$Type>::new_from_slice)?))))
    }};
}

macro_rules! erase {
    (
        id: $id:ident, type: $Cipher:ty, role: $role:ident, bench: $bench:tt, twin: $twin:tt,
        block: $block:tt, essiv: $essiv:tt, $($rest:tt)*
    ) => {
        erase!($Cipher, block: $block, essiv: $essiv);
    };
    ($Cipher:ty, block: 8, essiv: $essiv:tt) => {
        implement_cipher!($Cipher, [Ctr32BE: 32 true, Ctr32LE: 32 false, Ctr64BE: 64 true, Ctr64LE: 64 false]);
        erase!($Cipher, modes: [], essiv: $essiv);
    };
    ($Cipher:ty, block: 16, essiv: $essiv:tt) => {
        implement_cipher!($Cipher, [
            Ctr32BE: 32 true, Ctr32LE: 32 false, Ctr64BE: 64 true, Ctr64LE: 64 false,
            Ctr128BE: 128 true, Ctr128LE: 128 false
        ]);
        erase!($Cipher, modes: [Xts, Lrw], essiv: $essiv);
    };
    ($Cipher:ty, modes: [$($mode:ident),*], essiv: [$($IvCipher:ty)?]) => {
        impl Erased for $Cipher {
            fn constructors() -> Constructors {
                let iv_ciphers: &[Make<dyn Cipher>] = &[$(make_cipher::<$IvCipher>)?];
                Constructors {
                    entry: Self::ENTRY,
                    cipher: make_cipher::<Self>,
                    disk_modes: vec![$(disk_mode!($mode, $Cipher),)* $(disk_mode!(Essiv<$IvCipher>, $Cipher))?],
                    iv_cipher: iv_ciphers.first().copied(),
                }
            }
        }
    };
}

each_block_cipher!(erase);
