// SPDX-License-Identifier: GPL-2.0
// What gpio-sim lacks: I2C bus 1 with a panel at 0x3c, and a Pi 4's PWM block.
// Tests unplug the panel and read the counters in /sys/module/parts/parameters.
#include <linux/delay.h>
#include <linux/i2c.h>
#include <linux/module.h>
#include <linux/platform_device.h>
#include <linux/pwm.h>

static bool plugged = true;
static unsigned long panel_bytes, notes;
module_param(plugged, bool, 0644);
module_param(panel_bytes, ulong, 0444);
module_param(notes, ulong, 0444);

static int transfer(struct i2c_adapter *bus, struct i2c_msg *messages, int count)
{
	for (struct i2c_msg *m = messages; m < messages + count; m++) {
		if (!plugged || m->addr != 0x3c)
			return -EREMOTEIO;
		panel_bytes += m->len + 1;
		fsleep((m->len + 1) * 45 / 2); // nine clocks a byte at 400 kHz
	}
	return count;
}

static u32 abilities(struct i2c_adapter *bus) { return I2C_FUNC_I2C | I2C_FUNC_SMBUS_EMUL; }

static int sound(struct pwm_chip *chip, struct pwm_device *pwm, const struct pwm_state *state)
{
	notes += state->enabled && state->duty_cycle;
	return 0;
}

static const struct i2c_algorithm wire = {.master_xfer = transfer, .functionality = abilities};
static struct i2c_adapter bus = {.owner = THIS_MODULE, .algo = &wire, .nr = 1, .name = "panel"};
static const struct pwm_ops piezo = {.apply = sound};

static int __init plug_in(void)
{
	struct platform_device *block = platform_device_register_simple("fe20c000.pwm", -1, NULL, 0);
	struct pwm_chip *chip = IS_ERR(block) ? ERR_CAST(block) : pwmchip_alloc(&block->dev, 2, 0);

	if (IS_ERR(chip))
		return PTR_ERR(chip);
	chip->ops = &piezo;
	return pwmchip_add(chip) ?: i2c_add_numbered_adapter(&bus);
}

module_init(plug_in);
MODULE_DESCRIPTION("An OLED bus and a piezo for the virtual box");
MODULE_LICENSE("GPL");
