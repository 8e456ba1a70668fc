pub fn print_module<'a>(
    _: &dyn crate::Db,
    _: impl IntoIterator<Item = &'a std::sync::Arc<crate::Definition>>,
) -> String {
    String::new()
}
