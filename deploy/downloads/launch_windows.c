// PotionRush.exe. Python runs inside it, so this is the program that the firewall and Task Manager name.
// It uses no C library, which would take minutes to compile.

#include <fcntl.h>
#include <windows.h>

#include "build.h"

#define LONGEST_PATH 32768

static const struct {
    WORD language;
    const wchar_t *text;
} not_unpacked[] = {NOT_UNPACKED};  // the first is for any other language

static int say_not_unpacked(void) {
    const wchar_t *text = not_unpacked[0].text;
    for (size_t i = 0; i < ARRAYSIZE(not_unpacked); i++)
        if (not_unpacked[i].language == PRIMARYLANGID(GetUserDefaultUILanguage())) text = not_unpacked[i].text;
    MessageBoxW(NULL, text, L"Potion Rush", MB_ICONERROR);
    return 1;
}

static HMODULE load_python(void) {
    static wchar_t path[LONGEST_PATH + ARRAYSIZE(RUNTIME) + ARRAYSIZE(PYTHON_DLL)];
    wchar_t *name = path + GetModuleFileNameW(NULL, path, LONGEST_PATH);
    while (name[-1] != L'\\') name--;
    lstrcpyW(name, RUNTIME);
    SetDllDirectoryW(path);  // the libraries' own DLLs need the Visual C++ runtime, which is there
    return LoadLibraryW(lstrcatW(path, L"\\" PYTHON_DLL));
}

// Python will not start with a stream that it cannot examine, as is a file that Wine's output is sent to.
static void discard_unusable_streams(void) {
    HMODULE c = GetModuleHandleW(L"ucrtbase.dll");
    int (*close_stream)(int) = (void *)GetProcAddress(c, "_close");
    int (*open_stream)(const char *, int, ...) = (void *)GetProcAddress(c, "_open");
    for (int number = 0; number < 3; number++) {
        HANDLE stream = GetStdHandle(STD_INPUT_HANDLE - number);
        BY_HANDLE_FILE_INFORMATION about;
        if (GetFileType(stream) != FILE_TYPE_DISK || GetFileInformationByHandle(stream, &about)) continue;
        close_stream(number);
        open_stream("NUL", _O_RDWR);  // it takes the lowest number that is free
    }
}

static int run(HMODULE python) {
    static wchar_t *ours[] = {L"-B", L"-X", L"utf8", L"-m", L"potion_server.desktop"};
    int given_count, count = 0;
    wchar_t **given = CommandLineToArgvW(GetCommandLineW(), &given_count);
    wchar_t **arguments = LocalAlloc(LPTR, sizeof ours + (given_count + 1) * sizeof *given);
    arguments[count++] = given[0];
    for (size_t i = 0; i < ARRAYSIZE(ours); i++) arguments[count++] = ours[i];
    for (int i = 1; i < given_count; i++) arguments[count++] = given[i];
    int (*python_main)(int, wchar_t **) = (void *)GetProcAddress(python, "Py_Main");
    discard_unusable_streams();
    return python_main(count, arguments);
}

void wWinMainCRTStartup(void) {
    HMODULE python = load_python();
    ExitProcess(python ? run(python) : say_not_unpacked());
}
