//! Intel's list of instructions with data operand independent timing (DOIT). docs/security.md names its sources.

#![allow(dead_code, reason = "each test program uses a part")]

use iced_x86::{FlowControl, Instruction, Mnemonic};
use std::collections::BTreeSet;
use std::sync::LazyLock;

/// In the decoder's spelling. Braces hold alternatives, as in a shell. Rotations, `bswap`, `cqo`, `shld` and `shrd` are
/// from the revision of 2026.
const LISTED: &str = "
    adc adcx add adox and andn bswap bt{,c,r,s} {cmov,set}{a,ae,b,be,e,g,ge,l,le,ne,no,np,ns,o,p,s} cmp cqo dec imul inc
    lea mov movs{b,w,q} movs{x,xd} movzx mul mulx neg not or pop push rol ror rorx sar sbb sh{l,r}{,d,x} stos{b,w,d} sub
    test xor
    k{add,and,andn,mov,not,or,ortest,shiftl,shiftr,test,xnor,xor}{b,w,d,q} kunpck{bw,wd,dq}
    {,v}aes{dec,declast,enc,enclast,imc,keygenassist} {,v}gf2p8{affineinvq,affineq,mul}b {,v}pclmulqdq
    sha1{msg1,msg2,nexte,rnds4} sha256{msg1,msg2,rnds2}
    {,v}lddqu {,v}mov{d,q,ddup,dqa,dqu,ntdq,ntdqa,shdup,sldup} vmovdqa{32,64} vmovdqu{8,16,32,64} vmovsd vzero{all,upper}
    {,v}mpsadbw {,v}psadbw vdbpsadbw {,v}pabs{b,w,d} vpabsq {,v}pack{ss,us}{wb,dw} {,v}pavg{b,w} {,v}phminposuw
    {,v}p{add,sub}{b,w,d,q,sb,sw,usb,usw} {,v}ph{add,sub}{w,d,sw} {,v}p{max,min}{sb,sw,ub,uw,ud} vp{max,min}{sq,uq}
    {,v}p{and,andn,or,xor} vp{and,andn,or,xor}{d,q} vpternlog{d,q} {,v}psign{b,w,d} {,v}ptest vptest{m,nm}{b,w,d,q}
    {,v}pblend{vb,w} vpblendd vpblendm{b,w,d,q} vblendmp{s,d} {,v}pcmp{eq,gt}{b,w,d,q} vpcmp{b,w,q,ub,uw,ud,uq}
    {,v}p{extr,insr}{b,w,d,q} v{extract,insert}{f,i}{128,32x4,32x8,64x2,64x4} v{compress,expand}p{s,d}
    vbroadcast{f,i}{128,32x2,32x4,32x8,64x2,64x4} vbroadcasts{s,d} vpbroadcast{b,w,d,q,mb2q,mw2d}
    {,v}pmovmskb {,v}pmov{s,z}x{bw,bd,bq,wd,wq,dq} vpmov{b,w,d,q}2m vpmovm2{b,w,d,q} vpmov{,s,us}{wb,db,dw,qb,qw,qd}
    {,v}palignr valign{d,q} {,v}pshuf{b,d,hw,lw} vshuf{f,i}{32x4,64x2} {,v}punpck{h,l}{bw,wd,dq,qdq}
    vperm{w,d,q,ps,pd} vperm2{f,i}128 vperm{i,t}2{w,d,q,ps,pd} vpermilp{s,d}
    {,v}ps{ll,rl}{w,d,q,dq} {,v}psra{w,d} vpsraq vps{ll,rl,ra}v{w,d,q} vpro{l,r}{,v}{d,q} vpsh{l,r}d{,v}{w,d,q}
";

/// Listed too, but on some cores only while MXCSR is 0x1fbf.
const DEPEND_ON_MXCSR: &str =
    "{,v}pmadd{ubsw,wd} {,v}pmul{dq,hrsw,huw,hw,ld,lw,udq} vpmullq vplzcnt{d,q} vpmadd52{h,l}uq";

/// These take no secret as an operand.
const WITHOUT_DATA: &str = "endbr64 leave lfence nop prefetcht0 {,v}{ld,st}mxcsr";

/// Not on the list, though their forms for wider elements are. docs/security.md says why they stay.
const BYTE_PERMUTATIONS: &str = "vpermb vperm{i,t}2b";

fn expand(pattern: &str) -> Vec<String> {
    let Some((head, rest)) = pattern.split_once('{') else { return vec![pattern.into()] };
    let (choices, tail) = rest.split_once('}').unwrap();
    choices.split(',').flat_map(|choice| expand(&format!("{head}{choice}{tail}"))).collect()
}

fn mnemonics(patterns: &[&str]) -> BTreeSet<Mnemonic> {
    let mut names: BTreeSet<_> = patterns.iter().flat_map(|list| list.split_whitespace()).flat_map(expand).collect();
    let found = Mnemonic::values().filter(|mnemonic| names.remove(&format!("{mnemonic:?}").to_lowercase())).collect();
    assert!(names.is_empty(), "these are no instructions: {names:?}");
    found
}

pub fn depends_on_mxcsr(instruction: &Instruction) -> bool {
    static SET: LazyLock<BTreeSet<Mnemonic>> = LazyLock::new(|| mnemonics(&[DEPEND_ON_MXCSR]));
    SET.contains(&instruction.mnemonic())
}

/// Whether constant-time code may hold it, whatever MXCSR is. Branches are the trace's concern.
pub fn is_allowed(instruction: &Instruction) -> bool {
    static SET: LazyLock<BTreeSet<Mnemonic>> = LazyLock::new(|| mnemonics(&[LISTED, WITHOUT_DATA, BYTE_PERMUTATIONS]));
    instruction.flow_control() != FlowControl::Next || SET.contains(&instruction.mnemonic())
}
