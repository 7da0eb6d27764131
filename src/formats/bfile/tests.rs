use super::*;

fn read(text: &str, wanted: Option<u32>) -> Result<(Option<i64>, Vec<i64>), InputError> {
    let reader = TermReader::new(text.as_bytes(), wanted)?;
    let first_index = reader.next_index;
    let values = reader.map(|term| term.map(|term| term.value)).collect::<Result<_, _>>()?;
    Ok((first_index, values))
}

#[test]
fn b_files_read_as_they_are_found() {
    let found = [
        "1 0\n2 -2\n3 5\n4 9\n",
        "\u{feff}# A392177\r\n\r\n1\t0\r\n  2   -2  # a remark\r\n#####\r\n3 5\r\n4 9\r\n\r\n\u{1a}",
        "1 0\r2 −2\r3 +5\r4\u{a0}9",
        "1,0\n2,-2\n3,5\n4,9",
        "1,0 \n2,(2)\n3,5 \n4,9 ",
        "1\t0.00\n2\t\" (2.00)\"\n3\t5.00\n4\t9.00",
        "[(1, 0), (2, -2), (3, 5), (4, 9)]",
        "Table of n, a(n) for n = 1..4\n\n\"n\";\"a(n)\"\n1;0.0\n2;-2.0\n;\n3;5.\n4;9.00;",
        "1.000e+00 0.000000000000000000e+00\n2e0 -2.0E+00\n3 5\n4 0.9e1",
        "| n | a(n) |\n|---|---|\n| 1 | 0 |\n| 2 | -2 |\n| 3 | 5 |\n| 4 | 9 |",
        "Out[2]= {{1, 0}, {2,\n>   -2}, {3, 5}, {4, 9}}",
        "%1 = [1, 0; 2, -2; 3, 5; 4, 9]",
    ];
    for text in found {
        assert_eq!(read(text, None), Ok((Some(1), vec![0, -2, 5, 9])), "{text:?}");
    }
}

#[test]
fn bare_lists_read_as_they_are_found() {
    let found = [
        "0, -2, 5, 9",
        "0,-2,\n5,9,\n",
        "a(n)\n0\n-2\n5\n9\n",
        "[0, -2, 5, 9]",
        "0 -2 5 9",
        "0 (2) 5 9",
        "0\n(2)\n5\n9",
        "(0, -2, 5, 9)",
        "0, -2, 5, 9, ...",
        "0; -2; 5; 9…",
        "? vector(4, n, a(n))\ntime = 3 ms.\n%12 = List([0, -2, 5, 9])~\n",
        "In[1]:= Array[a, 4]\n\nOut[1]= {0, -2, \\\n5, 9}",
        "terms = [0, -2, 5, 9];",
    ];
    for text in found {
        assert_eq!(read(text, None), Ok((None, vec![0, -2, 5, 9])), "{text:?}");
    }
    assert_eq!(read("0, 2", None), Ok((None, vec![0, 2])));
}

#[test]
fn the_oeis_labels_its_terms() {
    let entry = "Search: id:a392177\nShowing 1-1 of 1\n\n%I A392177 #7 Jan 01 2026\n%S A392177 0,2,\n%T A392177 5,9,\n\
                 %U A392177 11\n%N A392177 2 knights\n%O A392177 1,2\n";
    let json = r#"[ {"number": 392177, "data": "0,2,5,9,11", "offset": "1,2"} ]"#;
    let stripped = "# OEIS\nA392177 ,0,2,5,9,11,\nA392178 ,1,3,4,\n";
    for text in [entry, json, stripped] {
        assert_eq!(read(text, Some(392177)), Ok((None, vec![0, 2, 5, 9, 11])), "{text}");
        assert_eq!(read(text, Some(45)).unwrap_err().to_string(), "it has no terms of A000045");
    }
    assert_eq!(TermReader::new(entry.as_bytes(), None).unwrap().remarks.a_number, Some(392177));
    assert!(read(stripped, None).unwrap_err().to_string().starts_with("line 3: A392178 is a second sequence"));
}

#[test]
fn a_long_line_loses_no_term_and_no_line_number() {
    let values: Vec<i64> = (0..50_000).map(|n| n * 37).collect();
    let text = format!("# {values:?}\r\n{values:?} # {values:?}\r\n7");
    let terms: Vec<_> = TermReader::new(text.as_bytes(), None).unwrap().map(Result::unwrap).collect();
    let expected = values.into_iter().map(|value| Term { line: 2, value }).chain([Term { line: 3, value: 7 }]);
    assert!(terms.into_iter().eq(expected));
}

#[test]
fn faults_name_their_line() {
    let cases = [
        ("# nothing\n", "no terms"),
        ("1 0\n2 two\n", "line 2: \"two\" is not a whole number"),
        ("1 zero\n2 2\n", "line 1: \"zero\" is not a whole number"),
        ("l 0\n2 2\n", "line 1: \"l\" is not a whole number"),
        ("1 0\n\n3 5\n", "line 3: expected the index 2"),
        ("1,0\n2,2\n3,5\n4,9\n6,15\n", "line 5: expected the index 5"),
        ("1,\n2,2\n3,5\n4,9\n5,11\n", "line 1: expected the index 1 and one value"),
        ("0,1\n2,2\n5,3\n9,4\n11,5\n15,6\n20,7\n21,8\n30,9", "the index must come first"),
        ("1 0\n2\n", "line 2: expected the index 2 and one value"),
        ("1 0\n2 1,234\n", "line 2: expected the index 2 and one value, with no separator"),
        ("0\n2\n\"1,234\"\n", "line 3: \"1,234\" has a separator inside a number"),
        ("0\n\"(1,234)\"\n", "line 2: \"(1,234)\" has a separator inside a number"),
        ("1 181;3 115\n1 182;3 117\n1 183;3 120\n1 184;3 122", "with no separator inside a number"),
        ("1 0\n2 2.5\n", "line 2: \"2.5\" may not be a whole number"),
        ("1 0\n2 2.000\n", "line 2: \"2.000\" may not be a whole number"),
        ("1 0\n#VALUE! #VALUE!\n", "line 2: \"#VALUE!\" stands where a spreadsheet"),
        ("#N/A\n2\n", "line 1: \"#N/A\""),
        ("0\n2\n\"#DIV/0!\"\n", "line 3: \"#DIV/0!\""),
        ("1;0\n2;2\n#NAME?;#REF!", "line 3: \"#NAME?\""),
        ("NaN,NaN\n2,2\n3,5", "line 1: \"NaN\""),
        ("[0 2 5 ... 11]", "leave terms out"),
        ("0,1,0\n1,2,2\n2,3,5\n3,4,9", "3 numbers each"),
        ("1\0 \x000\0\n\0", "line 1: \"1\\u{0}\" is not a whole number"),
        ("a(1) = 0\na(2) = 2", "line 1: \"a\" is not a whole number"),
        ("[0, 2, 5]\ngp > a(4)", "line 2: \"gp\" is not a whole number"),
    ];
    for (text, expected) in cases {
        let message = read(text, None).unwrap_err().to_string();
        assert!(message.contains(expected), "{text:?}: {message}");
    }
}

#[test]
fn a_stream_decodes_like_a_whole_file() {
    let utf16 = |bytes: fn(u16) -> [u8; 2]| "\u{feff}é 1".encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    for bytes in ["é 1".into(), "\u{feff}é 1".into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        assert_eq!(text::decode(&bytes), "é 1");
        assert_eq!(std::io::read_to_string(text::decoder(&bytes[..])).unwrap(), "é 1");
    }
}
