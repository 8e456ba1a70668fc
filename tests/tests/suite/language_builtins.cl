typedef struct { int id; float weight; } Packet;

kernel void enqueue(global int *out, queue_t queue) {
  size_t sizes[2] = {1, 2};
  ndrange_t line = ndrange_1D(4), plane = ndrange_2D(sizes, sizes);
  clk_event_t done, before[2] = {create_user_event(), create_user_event()};
  enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_NO_WAIT, line, ^{ out[0] = 1; });
  enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_NO_WAIT, plane, 2, before, &done, ^{ out[0] = 2; });
  enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_NO_WAIT, line, 0, NULL, NULL, ^(local void *a) { out[0] = 3; }, 4u);
  enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_NO_WAIT, line, ^(local void *a, local void *b) { out[0] = 4; }, 4u, out[3]);
  out[1] = get_kernel_work_group_size(^{}) + get_kernel_preferred_work_group_size_multiple(^{});
  out[2] = get_kernel_sub_group_count_for_ndrange(line, ^{}) + get_kernel_max_sub_group_size_for_ndrange(line, ^{});
}

kernel void relay(read_only pipe Packet in, write_only pipe Packet out, global int *counts) {
  Packet packet;
  read_pipe(in, &packet);
  reserve_id_t reservation = work_group_reserve_write_pipe(out, 2);
  if (is_valid_reserve_id(reservation)) {
    write_pipe(out, reservation, 0, &packet);
    work_group_commit_write_pipe(out, reservation);
  }
  counts[0] = get_pipe_num_packets(in) + get_pipe_max_packets(out);
}

kernel void report(global int *counts, read_only image2d_t image) {
  const sampler_t sampler = CLK_FILTER_LINEAR | CLK_ADDRESS_CLAMP | CLK_NORMALIZED_COORDS_TRUE;
  int *anywhere = counts;
  printf("%s %d %v4hlf\n", "text", *to_global(anywhere), read_imagef(image, sampler, (float2)(0.5f)));
}
