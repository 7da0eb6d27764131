// Stands in for libvulkan.so.1. It passes everything on to the loader at REAL_VULKAN, but for these faults:
//
//   FAULT_LOSE_ON=FILE    the device is lost when FILE appears, which is then deleted
//   FAULT_LOSE_AFTER=N    every device is lost on its N-th submission
//   FAULT_LOSSES=N        but no more than N devices in all
//   FAULT_NO_SWAPCHAIN    no swapchain can be made, as on the second card of a laptop under Wayland
//   FAULT_TWO_CARDS       the first adapter passes for a discrete card, and any other for an integrated one
//   FAULT_LATE=FILE       the adapter passes for a quick discrete card whose work ends 10 ms late. FILE gets a line
//                         "present" for each frame, and "wait" for each wait for work of this frame or the last.
#define _GNU_SOURCE
#define VK_NO_PROTOTYPES
#include <dlfcn.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>
#include <vulkan/vulkan.h>

static struct {
  PFN_vkGetDeviceProcAddr GetDeviceProcAddr;
  PFN_vkCreateDevice CreateDevice;
  PFN_vkCreateSwapchainKHR CreateSwapchainKHR;
  PFN_vkDeviceWaitIdle DeviceWaitIdle;
  PFN_vkGetPhysicalDeviceProperties GetPhysicalDeviceProperties;
  PFN_vkGetSemaphoreCounterValue GetSemaphoreCounterValue;
  PFN_vkQueuePresentKHR QueuePresentKHR;
  PFN_vkQueueSubmit QueueSubmit;
  PFN_vkQueueWaitIdle QueueWaitIdle;
  PFN_vkWaitSemaphores WaitSemaphores;
} real;

// Of the newest device. Once lost, it stays so.
static VkDevice newest;
static atomic_bool lost;
static atomic_int submissions;
static atomic_int losses;

// The late card. The program counts its submissions on one timeline semaphore, whose values these are.
enum { LATE_MICROSECONDS = 10000 };
static pthread_mutex_t late_lock = PTHREAD_MUTEX_INITIALIZER;
static uint64_t submitted, submitted_by_last_frame, submitted_by_frame_before, reported, really_done;
static int64_t really_done_at;

static bool is_late(void) { return getenv("FAULT_LATE"); }

static void note(const char *event) {
  FILE *file = is_late() ? fopen(getenv("FAULT_LATE"), "a") : NULL;
  if (!file) return;
  fprintf(file, "%s\n", event);
  fclose(file);
}

static int64_t microseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

// The value that the late card reports, given the one that the real driver has reached.
static uint64_t delayed(uint64_t reached) {
  pthread_mutex_lock(&late_lock);
  if (microseconds() >= really_done_at + LATE_MICROSECONDS) reported = really_done;
  if (reported == really_done && reached > really_done) {
    really_done = reached;
    really_done_at = microseconds();
  }
  uint64_t value = reported;
  pthread_mutex_unlock(&late_lock);
  return value;
}

static int setting(const char *name, int otherwise) {
  const char *value = getenv(name);
  return value ? atoi(value) : otherwise;
}

static bool is_lost(void) {
  const char *trigger = getenv("FAULT_LOSE_ON");
  if (lost || losses >= setting("FAULT_LOSSES", 1000)) return lost;
  if ((trigger && unlink(trigger) == 0) || submissions >= setting("FAULT_LOSE_AFTER", 1 << 30)) {
    lost = true;
    losses++;
  }
  return lost;
}

static VkResult CreateDevice(VkPhysicalDevice adapter, const VkDeviceCreateInfo *info,
                             const VkAllocationCallbacks *allocator, VkDevice *device) {
  lost = false;
  submissions = 0;
  VkResult result = real.CreateDevice(adapter, info, allocator, device);
  newest = *device;
  return result;
}

static VkResult CreateSwapchainKHR(VkDevice device, const VkSwapchainCreateInfoKHR *info,
                                   const VkAllocationCallbacks *allocator, VkSwapchainKHR *swapchain) {
  if (getenv("FAULT_NO_SWAPCHAIN")) return VK_ERROR_INITIALIZATION_FAILED;
  return real.CreateSwapchainKHR(device, info, allocator, swapchain);
}

static void GetPhysicalDeviceProperties(VkPhysicalDevice adapter, VkPhysicalDeviceProperties *properties) {
  static VkPhysicalDevice first;
  real.GetPhysicalDeviceProperties(adapter, properties);
  if (is_late()) {
    properties->deviceType = VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
    properties->limits.timestampPeriod /= 10000;
  }
  if (!getenv("FAULT_TWO_CARDS")) return;
  if (!first) first = adapter;
  properties->deviceType = adapter == first ? VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU : VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU;
}

// A lost device's memory is freed at once, so the real driver must first finish the work that it was given.
static VkResult loss(void) {
  real.DeviceWaitIdle(newest);
  return VK_ERROR_DEVICE_LOST;
}

static VkResult QueueSubmit(VkQueue queue, uint32_t count, const VkSubmitInfo *submits, VkFence fence) {
  VkResult result = real.QueueSubmit(queue, count, submits, fence);
  submissions++;
  for (const VkBaseInStructure *next = count ? submits[count - 1].pNext : NULL; next; next = next->pNext) {
    if (next->sType != VK_STRUCTURE_TYPE_TIMELINE_SEMAPHORE_SUBMIT_INFO) continue;
    const VkTimelineSemaphoreSubmitInfo *timeline = (const void *)next;
    for (uint32_t i = 0; i < timeline->signalSemaphoreValueCount; i++) {
      // The other semaphores are binary, and get the largest value.
      if (timeline->pSignalSemaphoreValues[i] != UINT64_MAX) submitted = timeline->pSignalSemaphoreValues[i];
    }
  }
  return is_lost() ? loss() : result;
}

static VkResult QueuePresentKHR(VkQueue queue, const VkPresentInfoKHR *info) {
  note("present");
  submitted_by_frame_before = submitted_by_last_frame;
  submitted_by_last_frame = submitted;
  return real.QueuePresentKHR(queue, info);
}

static VkResult WaitSemaphores(VkDevice device, const VkSemaphoreWaitInfo *info, uint64_t timeout) {
  uint64_t wanted = info->pValues[0];
  // To wait for older frames is how a swapchain keeps the CPU from running ahead.
  if (timeout > 0 && wanted > submitted_by_frame_before) note("wait");
  VkResult result = real.WaitSemaphores(device, info, timeout);
  while (is_late() && result == VK_SUCCESS && delayed(wanted) < wanted) usleep(1000);
  return is_lost() ? loss() : result;
}

static VkResult QueueWaitIdle(VkQueue queue) {
  note("wait");
  return real.QueueWaitIdle(queue);
}

static VkResult DeviceWaitIdle(VkDevice device) {
  note("wait");
  return real.DeviceWaitIdle(device);
}

static VkResult GetSemaphoreCounterValue(VkDevice device, VkSemaphore semaphore, uint64_t *value) {
  if (is_lost()) return loss();
  VkResult result = real.GetSemaphoreCounterValue(device, semaphore, value);
  if (is_late()) *value = delayed(*value);
  return result;
}

static PFN_vkVoidFunction GetDeviceProcAddr(VkDevice device, const char *name);

static PFN_vkVoidFunction intercept(const char *name, PFN_vkVoidFunction found) {
#define HOOK(function) {"vk" #function, &real.function, (PFN_vkVoidFunction)function}
  const struct {
    const char *name;
    void *slot;
    PFN_vkVoidFunction ours;
  } hooks[] = {HOOK(GetDeviceProcAddr), HOOK(CreateDevice), HOOK(CreateSwapchainKHR), HOOK(DeviceWaitIdle),
               HOOK(GetPhysicalDeviceProperties), HOOK(GetSemaphoreCounterValue), HOOK(QueuePresentKHR),
               HOOK(QueueSubmit), HOOK(QueueWaitIdle), HOOK(WaitSemaphores)};
  for (size_t i = 0; found && i < sizeof hooks / sizeof *hooks; i++) {
    if (strcmp(name, hooks[i].name) == 0) {
      memcpy(hooks[i].slot, &found, sizeof found);
      return hooks[i].ours;
    }
  }
  return found;
}

static PFN_vkVoidFunction GetDeviceProcAddr(VkDevice device, const char *name) {
  return intercept(name, real.GetDeviceProcAddr(device, name));
}

PFN_vkVoidFunction vkGetInstanceProcAddr(VkInstance instance, const char *name) {
  // The loader must find its own functions, not ours of the same name.
  void *loader = dlopen(getenv("REAL_VULKAN"), RTLD_NOW | RTLD_DEEPBIND);
  PFN_vkGetInstanceProcAddr look_up = (PFN_vkGetInstanceProcAddr)dlsym(loader, "vkGetInstanceProcAddr");
  return intercept(name, look_up(instance, name));
}
