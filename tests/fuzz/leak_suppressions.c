/* LeakSanitizer calls this hook by name. libnetpbm does not free the comments of a PAM header when
 * it reports an error in that header, and its caller has no pointer to them. */
// NOLINTBEGIN(bugprone-reserved-identifier,readability-*,misc-use-internal-linkage)
[[gnu::visibility("default")]] const char *__lsan_default_suppressions(void);

const char *__lsan_default_suppressions(void) {
    return "leak:libnetpbm.so\n";
}
// NOLINTEND(bugprone-reserved-identifier,readability-*,misc-use-internal-linkage)
