//! The examples of FIPS 180-4, ISO/IEC 10118-3, RFC 7693, BLAKE2's reference code and RFC 6986. Those have none for the
//! shorter digests of BLAKE2b, which are from Python's `hashlib`.

/// Messages and their digests.
pub fn of(id: &str) -> Vec<(Vec<u8>, Vec<u8>)> {
    let (abc, counting) = (b"abc".to_vec(), (0..255).collect());
    // "abcdbcdecdef…" and the like: fourteen runs of letters, each starting one letter later.
    let runs = |length: u8| (b'a'..=b'n').flat_map(|first| first..first + length).collect();
    let digits = b"0123456789".repeat(7)[..63].to_vec();
    let winds = hex_literal::hex!(
        "d1e520e2e5f2f0e82c20d1f2f0e8e1eee6e820e2edf3f6e82c20e2e5fef2fa20f120eceef0ff20f1"
        "f2f0e5ebe0ece820ede020f5f0e0e1f0fbff20efebfaeafb20c8e3eef0e5e2fb"
    )
    .to_vec();
    #[rustfmt::skip]
    let examples = match id {
        "sha224" => vec![
            (abc, "23097d223405d8228642a477bda255b32aadbce4bda0b3f7e36c9da7"),
            (runs(4), "75388b16512776cc5dba5da1fd890150b0c6455cb4f58b1952522525"),
        ],
        "sha256" => vec![
            (abc, "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"),
        ],
        "sha384" => vec![
            (abc, "cb00753f45a35e8bb5a03d699ac65007272c32ab0eded1631a8b605a43ff5bed\
             8086072ba1e7cc2358baeca134c825a7"),
            (runs(8), "09330c33f71147e83d192fc782cd1b4753111b173b3b05d22fa08086e3b0f712\
             fcc7c71a557e2db966c3e9fa91746039"),
        ],
        "sha512" => vec![
            (abc, "ddaf35a193617abacc417349ae20413112e6fa4e89a97ea20a9eeee64b55d39a\
             2192992a274fc1a836ba3c23a3feebbd454d4423643ce80e2a9ac94fa54ca49f"),
        ],
        "whirlpool" => vec![
            (abc, "4e2448a4c6f486bb16b6562c73b4020bf3043e3a731bce721ae1b303d97e6d4c\
             7181eebdb6c57e277d0e34957114cbd6c797fc9d95d8b582d225292076d4eef5"),
        ],
        "sha1" => vec![
            (abc, "a9993e364706816aba3e25717850c26c9cd0d89d"),
            (runs(4), "84983e441c3bd26ebaae4aa1f95129e5e54670f1"),
        ],
        "ripemd160" => vec![
            (abc, "8eb208f7e05d987a9b044a8e98c6b087f15a0bfc"),
            (runs(4), "12a053384a9c0c88e405a06c27dcf49ada62eb2b"),
            (b"1234567890".repeat(8), "9b752e45573d4b39f4dbd3323cab82bf63326bfb"),
        ],
        "blake2s256" => vec![
            (abc, "508c5e8c327c14e2e1a72ba34eeb452f37458b209ed63a294d999b4c86675982"),
            (counting, "f03f5789d3336b80d002d59fdf918bdb775b00956ed5528e86aa994acb38fe2d"),
        ],
        "blake2b160" => vec![
            (abc, "384264f676f39536840523f284921cdc68b6846b"),
            (counting, "db5a3ce0593548c3931b518da2f02c0550694841"),
        ],
        "blake2b256" => vec![
            (abc, "bddd813c634239723171ef3fee98579b94964e3bb1cb3e427262c8c068d52319"),
            (counting, "1d0850ee9bca0abc9601e9deabe1418fedec2fb6ac4150bd5302d2430f9be943"),
        ],
        "blake2b384" => vec![
            (abc, "6f56a82c8e7ef526dfe182eb5212f7db9df1317e57815dbda46083fc30f54ee6\
             c66ba83be64b302d7cba6ce15bb556f4"),
            (counting, "cbc5a8273028ce5cf0ebe5651c5910ecf16b6f18e4dd28749a72c0dcf2110dca\
             0a7bea48512a9ee96277ab0f8a12a3cb"),
        ],
        "blake2b512" => vec![
            (abc, "ba80a53f981c4d0d6a2797b69f12f6e94c212f14685ac4b74b12bb6fdbffa2d1\
             7d87c5392aab792dc252d5de4533cc9518d38aa8dbf1925ab92386edd4009923"),
            (counting, "5b21c5fd8868367612474fa2e70e9cfa2201ffeee8fafab5797ad58fefa17c9b\
             5b107da4a3db6320baaf2c8617d5a51df914ae88da3867c2d41f0cc14fa67928"),
        ],
        "streebog256" => vec![
            (digits, "9d151eefd8590b89daa6ba6cb74af9275dd051026bb149a452fd84e5e57b5500"),
            (winds, "9dd2fe4e90409e5da87f53976d7405b0c0cac628fc669a741d50063c557e8f50"),
        ],
        "streebog512" => vec![
            (digits, "1b54d01a4af5b9d5cc3d86d68d285462b19abc2475222f35c085122be4ba1ffa\
             00ad30f8767b3a82384c6574f024c311e2a481332b08ef7f41797891c1646f48"),
            (winds, "1e88e62226bfca6f9994f1f2d51569e0daf8475a3b0fe61a5300eee46d961376\
             035fe83549ada2b8620fcd7c496ce5b33f0cb9dddc2b6460143b03dabac9fb28"),
        ],
        _ => panic!("{id} has no example from its specification"),
    };
    examples.into_iter().map(|(message, digest)| (message, hex::decode(digest).unwrap())).collect()
}
