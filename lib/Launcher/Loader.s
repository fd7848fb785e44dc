# Added to an x86-64 object whose link knows nothing of OpenMP. It defines the
# runtime's entry points for this object alone, as jumps into the library that
# .Lapb_library names, and loads that before any constructor runs.

	.pushsection .data.apb_entries, "aw", @progbits
	.balign 8
.Lapb_entries:
	.popsection

	.macro apb_entry name
	.pushsection .rodata
.Lapb_name_\name:
	.asciz "\name"
	.popsection
	.pushsection .data.apb_entries, "aw", @progbits
.Lapb_address_\name:
	.quad 0, .Lapb_name_\name
	.popsection
	.pushsection .text
	.type \name, @function
\name:
	jmp *.Lapb_address_\name(%rip)
	.popsection
	.endm

	.irp name, get_num_threads, get_thread_num, set_num_threads
	apb_entry omp_\name
	.endr
	.irp name, atomic_end, atomic_start, barrier, critical_name_end, critical_name_start, parallel, parallel_loop_dynamic, single_start, task, taskwait
	apb_entry GOMP_\name
	.endr
	.irp name, dynamic_next, dynamic_start, end, end_nowait, ull_dynamic_next, ull_dynamic_start
	apb_entry GOMP_loop_\name
	.endr
	.irp name, barrier, critical, dispatch_deinit, end_critical, end_reduce, end_reduce_nowait, end_serialized_parallel, end_single, for_static_fini, fork_call, global_thread_num, omp_task, omp_task_alloc, omp_task_with_deps, omp_taskwait, reduce, reduce_nowait, serialized_parallel, single
	apb_entry __kmpc_\name
	.endr
	.irp name, dispatch_init, dispatch_next, for_static_init
	apb_entry __kmpc_\name\()_4
	apb_entry __kmpc_\name\()_4u
	apb_entry __kmpc_\name\()_8
	apb_entry __kmpc_\name\()_8u
	.endr

	.pushsection .data.apb_entries, "aw", @progbits
.Lapb_entries_end:
	.popsection

	# The runtime would crash in a static program. A versioned name stops that
	# link, and the linker's message shows this function's name.
	.symver apb_dlopen, dlopen@GLIBC_2.34
	.pushsection .text
	.type apb_static_link_needs_apb_parallelize, @function
apb_static_link_needs_apb_parallelize:
.Lapb_load:
	endbr64
	pushq %rbx
	pushq %rbp
	pushq %rax
	leaq .Lapb_library(%rip), %rdi
	movl $1, %esi
	call apb_dlopen@PLT
	testq %rax, %rax
	jz .Lapb_missing
	movq %rax, %rbp
	leaq .Lapb_entries(%rip), %rbx
.Lapb_next:
	movq %rbp, %rdi
	movq 8(%rbx), %rsi
	call dlsym@PLT
	movq %rax, (%rbx)
	addq $16, %rbx
	leaq .Lapb_entries_end(%rip), %rax
	cmpq %rax, %rbx
	jb .Lapb_next
	# Each runtime lacks some names of the other. That is no error to keep.
	call dlerror@PLT
	popq %rax
	popq %rbp
	popq %rbx
	ret
.Lapb_missing:
	call dlerror@PLT
	movq %rax, %rdx
	leaq .Lapb_message(%rip), %rsi
	movl $2, %edi
	xorl %eax, %eax
	call dprintf@PLT
	movl $127, %edi
	call _exit@PLT
	.size apb_static_link_needs_apb_parallelize, . - .Lapb_load
	.popsection

	.pushsection .rodata
.Lapb_message:
	.asciz "error while loading the OpenMP runtime: %s\n"
	.popsection

	.pushsection .init_array.00001, "aw", @init_array
	.balign 8
	.quad .Lapb_load
	.popsection
