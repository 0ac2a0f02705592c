//! `bindgen PROGRAM.wasm FOLDER` writes the JavaScript that a page calls the program through. It is
//! the part of wasm-bindgen's own command that scripts/web needs, with a fraction of its crates.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, program, folder] = &Vec::from_iter(std::env::args_os())[..] else {
        return Err("usage: bindgen PROGRAM.wasm FOLDER".into());
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(program).out_name("program").remove_name_section(true);
    Ok(bindgen.web(true)?.generate(folder)?)
}
