// Compiled into each program that links the module. It includes nothing, and so takes no time.
namespace dio {

void register_text();

[[maybe_unused]] static const bool text_registered = (register_text(), true);

}  // namespace dio
