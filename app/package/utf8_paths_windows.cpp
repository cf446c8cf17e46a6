// The libstdc++ of mingw's g++ 12 writes a path as UTF-8, but reads one as Latin-1, through this facet. Replacing the
// facet mends every conversion at once, those inside CLI11 too. The linker takes the first of two definitions.
#include <windows.h>

#include <locale>

std::codecvt_base::result std::codecvt<wchar_t, char, std::mbstate_t>::do_in(std::mbstate_t& /*state*/,
                                                                             const char* from, const char* from_end,
                                                                             const char*& from_next, wchar_t* to,
                                                                             wchar_t* to_end, wchar_t*& to_next) const {
  const int written =
      MultiByteToWideChar(CP_UTF8, 0, from, static_cast<int>(from_end - from), to, static_cast<int>(to_end - to));
  from_next = written == 0 ? from : from_end;
  to_next = to + written;
  return from_next == from_end ? ok : error;
}
