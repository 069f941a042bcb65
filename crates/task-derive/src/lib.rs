//! The `Message` derive macro. `lexsmith-task` re-exports and documents it.

mod catalog;

use heck::ToKebabCase;
use proc_macro2::TokenStream;
use quote::quote;
use syn::{Attribute, Data, DeriveInput, Error, Field, Fields, LitStr, Result, parse_macro_input};

/// Implements `Message`, `ToArgument` and `Display` for an enum or a struct.
#[proc_macro_derive(Message, attributes(message))]
pub fn derive_message(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    expand_derive(&parse_macro_input!(input))
        .unwrap_or_else(Error::into_compile_error)
        .into()
}

fn expand_derive(input: &DeriveInput) -> Result<TokenStream> {
    let name = &input.ident;
    let arms = match &input.data {
        Data::Enum(data) => {
            let prefix = parse_type_attribute(input, "prefix")?;
            let arms = data.variants.iter().map(|variant| {
                let name = &variant.ident;
                let code = format!("{prefix}-{}", name.to_string().to_kebab_case());
                let code = LitStr::new(&code, name.span());
                expand_match_arm(&quote!(Self::#name), &code, &variant.fields)
            });
            arms.collect::<Result<TokenStream>>()?
        }
        Data::Struct(data) => {
            let code = LitStr::new(&parse_type_attribute(input, "code")?, name.span());
            expand_match_arm(&quote!(Self), &code, &data.fields)?
        }
        Data::Union(_) => return Err(Error::new(name.span(), "a union cannot be a message")),
    };
    let (impl_generics, type_generics, where_clause) = input.generics.split_for_impl();
    let self_type = quote!(#name #type_generics #where_clause);
    Ok(quote! {
        impl #impl_generics ::lexsmith_task::Message for #self_type {
            fn to_diagnostic(&self) -> ::lexsmith_task::Diagnostic {
                match self { #arms }
            }
        }

        impl #impl_generics ::lexsmith_task::ToArgument for #self_type {
            fn to_argument(&self) -> ::lexsmith_task::Argument {
                ::lexsmith_task::Argument::Message(::lexsmith_task::Message::to_diagnostic(self))
            }
        }

        impl #impl_generics ::std::fmt::Display for #self_type {
            fn fmt(&self, formatter: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                ::std::fmt::Display::fmt(&::lexsmith_task::Message::to_diagnostic(self), formatter)
            }
        }
    })
}

/// Generates the match arm that converts the variant or struct at `path` to a diagnostic.
fn expand_match_arm(path: &TokenStream, code: &LitStr, fields: &Fields) -> Result<TokenStream> {
    if let Fields::Unnamed(fields) = fields {
        if fields.unnamed.len() != 1 {
            let error_message = "a tuple variant wraps one message; use named fields for arguments";
            return Err(Error::new(code.span(), error_message));
        }
        return Ok(quote!(#path(inner) => ::lexsmith_task::Message::to_diagnostic(inner),));
    }
    let (mut bindings, mut calls, mut names) = (Vec::new(), Vec::new(), Vec::new());
    for field in fields {
        let binding = field.ident.as_ref().expect("the field is named");
        let name = binding.to_string();
        calls.push(match parse_field_kind(field)? {
            FieldKind::Skip => continue,
            FieldKind::Argument => quote!(.with_argument(#name, #binding)),
            FieldKind::Display => quote!(.with_argument(#name, &#binding.to_string())),
            FieldKind::Items => quote!(.with_items(#name, #binding.iter())),
        });
        bindings.push(binding);
        names.push(name);
    }
    catalog::check_message(&code.value(), &names)
        .map_err(|error_message| Error::new(code.span(), error_message))?;
    Ok(quote! {
        #path { #(#bindings,)* .. } => ::lexsmith_task::Diagnostic::new(#code) #(#calls)*,
    })
}

enum FieldKind {
    Argument,
    Display,
    Items,
    Skip,
}

fn parse_field_kind(field: &Field) -> Result<FieldKind> {
    let Some(attribute) = find_message_attribute(&field.attrs) else {
        return Ok(FieldKind::Argument);
    };
    let keyword: syn::Ident = attribute.parse_args()?;
    match keyword.to_string().as_str() {
        "display" => Ok(FieldKind::Display),
        "items" => Ok(FieldKind::Items),
        "skip" => Ok(FieldKind::Skip),
        _ => Err(Error::new(
            keyword.span(),
            "expected `display`, `items` or `skip`",
        )),
    }
}

/// Parses the value of `#[message(key = "value")]` on the type.
fn parse_type_attribute(input: &DeriveInput, key: &str) -> Result<String> {
    let mut value = None;
    if let Some(attribute) = find_message_attribute(&input.attrs) {
        attribute.parse_nested_meta(|meta| {
            let literal: LitStr = meta.value()?.parse()?;
            value = meta.path.is_ident(key).then(|| literal.value());
            Ok(())
        })?;
    }
    value.ok_or_else(|| {
        Error::new(
            input.ident.span(),
            format!(r#"expected #[message({key} = "…")]"#),
        )
    })
}

fn find_message_attribute(attributes: &[Attribute]) -> Option<&Attribute> {
    attributes
        .iter()
        .find(|attribute| attribute.path().is_ident("message"))
}
