//! Reads back the declarations in a header that cbindgen wrote with one on each line.

/// A function, a type, or a member of one.
#[derive(Default)]
pub struct Declaration {
    pub doc: String,
    pub name: String,
    /// The type of a field or a parameter, the result of a function, or the value of a constant.
    pub detail: String,
    /// Fields, parameters or cases.
    pub members: Vec<Declaration>,
}

#[derive(Default)]
pub struct Header {
    pub constants: Vec<Declaration>,
    /// With the integer types that have constants.
    pub enums: Vec<Declaration>,
    pub structs: Vec<Declaration>,
    pub handles: Vec<String>,
    pub functions: Vec<Declaration>,
}

impl Header {
    pub fn read(text: &str) -> Self {
        let (mut header, mut doc) = (Self::default(), Vec::new());
        let text = text.replace("typedef enum", "enumeration");
        for line in text.replace("struct Acm", "Acm").replace("enum Acm", "Acm").lines() {
            if let Some(words) = line.trim().strip_prefix("//") {
                doc.push(words.trim().to_owned());
            } else {
                header.add(line, std::mem::take(&mut doc).join(" "));
            }
        }
        header
    }

    fn add(&mut self, line: &str, doc: String) {
        let new = |name: &str, detail: &str| Declaration {
            doc: doc.clone(),
            name: name.into(),
            detail: detail.into(),
            members: Vec::new(),
        };
        let last = |list: &mut Vec<Declaration>, member| {
            list.last_mut().expect("an open type").members.push(member)
        };
        let bare = line.trim().trim_end_matches([';', ',']);
        match *bare.split(' ').collect::<Vec<_>>() {
            ["#define", name, value] if self.enums.is_empty() => {
                self.constants.push(new(name, value))
            }
            ["#define", name, value] | [name, "=", value] => {
                last(&mut self.enums, new(name, value))
            }
            ["enumeration", name, "{"] | ["typedef", "uint32_t", name] => {
                self.enums.push(new(name, ""))
            }
            ["typedef", name, "{"] => self.structs.push(new(name, "")),
            ["typedef", _, name] => self.handles.push(name.into()),
            [kind, name] if line.starts_with("  ") && line.ends_with(';') => {
                last(&mut self.structs, new(name, kind))
            }
            _ => {
                if let Some((head, list)) =
                    line.strip_suffix(");").and_then(|it| it.split_once('('))
                {
                    let members =
                        list.split(", ").filter(|it| *it != "void").map(typed_name).collect();
                    self.functions.push(Declaration { doc, members, ..typed_name(head) });
                }
            }
        }
    }
}

/// Splits `const char *name` before the name.
fn typed_name(text: &str) -> Declaration {
    let (kind, name) = text.split_at(text.rfind([' ', '*']).expect("a type and a name") + 1);
    Declaration {
        name: name.into(),
        detail: kind.replace(" *", "*").trim().into(),
        ..Declaration::default()
    }
}
