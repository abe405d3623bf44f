/* What a Rust program needs of Visual Studio's start-up library, so that it links without Visual Studio. */

typedef void (*Hook)(void);

/* The linker sorts sections by name, so these stand before and after what the program adds. */
#define IN(name) __attribute__((section(name), used)) static
IN(".CRT$XCA") Hook first_constructor[1];
IN(".CRT$XCZ") Hook last_constructor[1];
IN(".CRT$XLA") Hook first_thread_hook[1];
IN(".CRT$XLZ") Hook last_thread_hook[1];
IN(".tls") char first_thread_local;
IN(".tls$ZZZ") char last_thread_local;

/* Tells the loader where the thread-local variables are. */
unsigned _tls_index;
const struct {
    void *start, *end, *index, *hooks;
    unsigned zero_fill, flags;
} _tls_used = {&first_thread_local, &last_thread_local, &_tls_index, first_thread_hook + 1, 0, 0};

/* Code that uses floats names this, and never reads it. */
int _fltused;

/* Panics name the table of C++'s `type_info` and never call it. Large frames probe the stack as GCC's do. */
__asm__(".data\n"
        ".globl \"??_7type_info@@6B@\"\n"
        "\"??_7type_info@@6B@\": .quad 0\n"
        ".text\n"
        ".globl __chkstk\n"
        "__chkstk: jmp ___chkstk_ms\n");

void _initterm(Hook *first, Hook *last);
void exit(int status);
int main(int count, char **arguments);

/* Rust asks Windows for the arguments by itself. */
void mainCRTStartup(void) {
    _initterm(first_constructor, last_constructor);
    exit(main(0, 0));
}
